//! The scripts, files, saves and players that a line may name.

use crate::english::ScriptNames;
use crate::game::Registry;
use crate::machine::Files;
use crate::player::PersonName;
use crate::script::{Host, ScriptKind, bundled};
use crate::store::{Home, SaveName};
use crate::text::typed_path;

/// It only looks, and runs no script.
#[derive(Clone)]
pub struct Names {
    pub host: Host,
    pub files: Files,
    pub home: Option<Home>,
    pub players: Vec<String>,
}

impl Names {
    pub fn is_script(&self, name_or_path: &str) -> bool {
        self.host.has_script(name_or_path)
    }

    pub fn is_file(&self, typed: &str) -> bool {
        self.files.is_file(&typed_path(&*self.files, typed))
    }

    pub fn is_player(&self, name: &str) -> bool {
        let is_theirs =
            |name: PersonName| self.players.iter().any(|known| known.to_lowercase() == name.key());
        !self.players.is_empty() && PersonName::new(name).is_ok_and(is_theirs)
    }

    pub fn is_save(&self, name: &str) -> bool {
        matches!((&self.home, SaveName::new(name)), (Some(home), Ok(name)) if home.has_save(&name))
    }
}

impl ScriptNames for Names {
    fn games(&self) -> Vec<String> {
        self.host.names()
    }

    fn has_player(&self, name: &str) -> bool {
        self.is_player(name)
    }

    fn policies(&self) -> Vec<String> {
        let scripts = bundled().into_iter().chain(self.host.user_scripts());
        let policies = scripts.filter(|script| script.kind == ScriptKind::Policy);
        policies.map(|script| script.name.to_lowercase()).collect()
    }
}
