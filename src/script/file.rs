//! Finding and reading a script.

use std::collections::BTreeMap;
use std::io::{self, ErrorKind};
use std::path::{self, Path, PathBuf};
use std::sync::Arc;

use rhai::{Array, Dynamic};

use super::bundled;
use super::error::Problem;
use super::listing::{Listing, ScriptKind, name_key};
use super::names::words;
use crate::machine::FileSource;
use crate::player::Opponent;
use crate::text::{MAX_FILE, composed, decode, fold, nearest, split_parentheses, typed_path};

const MAX_ARGS: usize = 16;

/// A script's text, and where it came from.
pub(super) struct ScriptFile {
    /// The file's name without its folder or extension.
    pub stem: String,
    /// The file's name, for errors.
    pub name: String,
    /// An absolute path, or the name of a bundled script, and then its `written_args`. So a policy
    /// with other numbers is another policy, with its own constants and memory.
    pub address: String,
    /// The numbers that a policy was named with.
    pub args: Array,
    pub text: String,
    /// The modules that a save carried with it, by `module_key`. It may then import no others.
    pub carried: Option<BTreeMap<String, String>>,
}

fn is_script(path: &Path) -> bool {
    path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("rhai"))
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into()
}

/// Refuses a path, and any file but a script, where a script names another.
fn check_name(name: &str) -> Result<(), Problem> {
    let stem = if is_script(Path::new(name)) { stem(Path::new(name)) } else { name.into() };
    let is_plain = !name.contains(['/', '\\', ':', '~']) && !stem.contains('.');
    if is_plain && !name_key(name).is_empty() {
        Ok(())
    } else {
        Err(Problem::NotAName(name.into()))
    }
}

/// The form in which the names of modules are compared.
pub(super) fn module_key(name: &str) -> Result<String, Problem> {
    check_name(name).map(|()| name_key(&composed(name)))
}

/// A file's name in the same form.
fn file_key(path: &Path) -> String {
    name_key(&composed(&stem(path)))
}

/// The likeliest spelling of a name, among the user's files and the bundled scripts.
fn nearest_script(key: &str, own: &[PathBuf]) -> Option<String> {
    let bundled = bundled::bundled().into_iter().map(|listing| listing.name);
    let known: Vec<_> = own.iter().map(|path| file_key(path)).chain(bundled).collect();
    nearest(key, known.iter().map(String::as_str)).map(String::from)
}

impl ScriptFile {
    /// A script that has no file.
    pub fn named(name: &str, text: &str) -> Self {
        let (stem, address) = (name.into(), name.into());
        let (name, text) = (format!("{name}.rhai"), text.into());
        Self { stem, name, address, args: Array::new(), text, carried: None }
    }

    /// Such as `(200,0.5)`, or nothing.
    pub fn written_args(&self) -> String {
        let numbers: Vec<_> = self.args.iter().map(Dynamic::to_string).collect();
        if numbers.is_empty() { String::new() } else { format!("({})", numbers.join(",")) }
    }
}

/// The policy that `find` gives for a name, with any numbers that follow the name in parentheses.
fn with_args(
    name: &str,
    find: impl Fn(&str) -> Result<ScriptFile, Problem>,
) -> Result<ScriptFile, Problem> {
    let Some((bare, list)) = split_parentheses(name) else { return find(name) };
    // A second copy of a file is often called `mine (1).rhai`.
    if let Some(script) = find(name).ok().filter(|script| script.stem.ends_with(')')) {
        return Ok(script);
    }
    let number = |word: &str| {
        let decimal = || word.parse().ok().filter(|number: &f64| number.is_finite());
        word.parse().ok().map(Dynamic::from_int).or_else(|| decimal().map(Dynamic::from_float))
    };
    let is_level = Opponent::built_in(&fold(bare)).is_some();
    let mut script = if is_level { Err(Problem::LevelNumbers) } else { find(bare) }?;
    let args: Option<Array> =
        list.split([',', ' ']).filter(|word| !word.is_empty()).map(number).collect();
    script.args =
        args.filter(|args| args.len() <= MAX_ARGS).ok_or(Problem::PolicyNumbers(MAX_ARGS))?;
    if !script.args.is_empty()
        && !words(&script.text).any(|word| word == "args" || word == "import")
    {
        return Err(Problem::UnusedNumbers(script.stem));
    }
    script.address += &script.written_args();
    Ok(script)
}

/// Where scripts come from: a path, the user's folder, or the bundled set.
#[derive(Clone)]
pub struct ScriptSources {
    pub files: Arc<dyn FileSource>,
    /// The user's own scripts, which can be named without a path.
    pub folder: Option<PathBuf>,
}

impl ScriptSources {
    fn own_paths(&self) -> Vec<PathBuf> {
        let paths = self.folder.iter().flat_map(|folder| self.files.list(folder));
        let mut paths: Vec<_> = paths.filter(|path| is_script(path)).collect();
        paths.sort();
        paths
    }

    /// The user's scripts that can be read.
    pub(super) fn list(&self) -> Vec<Listing> {
        let scripts = self.own_paths().into_iter().filter_map(|path| self.read(&path).ok());
        scripts.map(|script| Listing::new(&script.stem, &script.text)).collect()
    }

    /// The user's game that has this name in notation.
    pub(super) fn game(&self, name: &str) -> Option<ScriptFile> {
        let named = self.own_paths().into_iter().filter(|path| name_key(&stem(path)) == name);
        let mut scripts = named.filter_map(|path| self.read(&path).ok());
        scripts.find(|script| ScriptKind::of(&script.text) == ScriptKind::Game)
    }

    /// A module by its `module_key`: one that lies in the user's folder, or else a bundled one.
    pub(super) fn module(&self, key: &str) -> Result<ScriptFile, Problem> {
        let own = self.own_paths();
        if let Some((path, folder)) =
            own.iter().find(|path| file_key(path) == key).zip(self.folder.as_ref())
        {
            let file = format!("{}.rhai", stem(path));
            let real = |path: &Path| {
                self.files
                    .canonical(path)
                    .map_err(|error| Problem::Unreadable(file.clone(), error.kind()))
            };
            let is_inside = real(path)?.starts_with(real(folder)?);
            return if is_inside { self.read(path) } else { Err(Problem::LinkOut(file)) };
        }
        if let Some((name, text)) = bundled::find(key) {
            return Ok(ScriptFile::named(name, text));
        }
        Err(Problem::NoModule { name: key.into(), nearest: nearest_script(key, &own) })
    }

    /// What the user names, who may give any file.
    pub(super) fn find(&self, name: &str) -> Result<ScriptFile, Problem> {
        self.find_among(name, |_| true)
    }

    pub(super) fn find_policy(&self, name: &str) -> Result<ScriptFile, Problem> {
        with_args(name, |name| self.find(name))
    }

    /// If a folded name is that of a game's file, with or without its ending, the file as `use`
    /// takes it and the name of its game.
    pub(super) fn game_file(&self, name: &str) -> Option<(String, String)> {
        let is_file = is_script(Path::new(name));
        let file = if is_file { name.into() } else { format!("{name}.rhai") };
        let game = file_key(Path::new(&file));
        let folder = Path::new(&file).parent()?;
        // Folding has lost the file's capital letters.
        let listed = self.files.list(&self.files.absolute(&folder.join(".")).ok()?);
        let found = listed.iter().find(|path| is_script(path) && file_key(path) == game);
        let script = found.and_then(|path| self.read(path).ok());
        match script.filter(|script| ScriptKind::of(&script.text) == ScriptKind::Game) {
            Some(script) => Some((folder.join(script.name).to_string_lossy().into(), game)),
            None => is_file.then_some((file, game)),
        }
    }

    /// What a script names, which must be a `.rhai` file, and no link to another kind.
    pub(super) fn find_for_script(&self, name: &str) -> Result<ScriptFile, Problem> {
        let is_real_script =
            |path: &Path| self.files.canonical(path).is_ok_and(|real| is_script(&real));
        with_args(name, |name| {
            check_name(name)?;
            self.find_among(name, |path| is_script(path) && is_real_script(path))
        })
    }

    /// A file in the working folder comes first only if its extension is typed, so that a stray
    /// file cannot take over a bare name.
    fn find_among(
        &self,
        name: &str,
        may_open: impl Fn(&Path) -> bool,
    ) -> Result<ScriptFile, Problem> {
        let typed = typed_path(&*self.files, name);
        let is_bare = !name.contains(path::is_separator) && !typed.has_root();
        if (!is_bare || is_script(&typed)) && self.files.exists(&typed) && may_open(&typed) {
            return self.read(&typed);
        }
        let own = if is_bare { self.own_paths() } else { Vec::new() };
        let wanted = name_key(&composed(name));
        let exact = own.iter().find(|path| stem(path) == name || path.ends_with(name));
        let alike = || own.iter().find(|path| file_key(path) == wanted);
        if let Some(path) = exact.or_else(alike).filter(|path| !name.is_empty() && may_open(path)) {
            return self.read(path);
        }
        if let Some((name, text)) = bundled::find(name).filter(|_| is_bare) {
            return Ok(ScriptFile::named(name, text));
        }
        for path in [typed_path(&*self.files, &format!("{name}.rhai")), typed] {
            let is_denied = |error: io::Error| error.kind() == ErrorKind::PermissionDenied;
            if may_open(&path) && self.files.info(&path).err().is_none_or(is_denied) {
                return self.read(&path);
            }
        }
        let nearest = nearest_script(&wanted, &own).filter(|near| is_bare && *near != wanted);
        Err(Problem::NotFound { name: name.into(), nearest })
    }

    fn read(&self, path: &Path) -> Result<ScriptFile, Problem> {
        let name = path.file_name().unwrap_or(path.as_os_str()).to_string_lossy().into_owned();
        let unreadable = |error: io::Error| Problem::Unreadable(name.clone(), error.kind());
        let text = decode(&self.files.read(path, MAX_FILE).map_err(unreadable)?);
        let address = self.files.absolute(path).map_err(unreadable)?.to_string_lossy().into();
        Ok(ScriptFile { stem: stem(path), name, address, args: Array::new(), text, carried: None })
    }
}
