//! The modules of `src`, without their tests: what each defines, and whose items it uses.

use std::collections::{BTreeMap, BTreeSet};

use proc_macro2::{TokenStream, TokenTree};
use syn::visit::{self, Visit};
use syn::{Attribute, Ident, Item, ItemMod, ItemUse, UseTree, Visibility};

/// The names between the `::` of a path. A module's own path starts below `crate`.
pub type ItemPath = Vec<String>;

#[derive(Default)]
struct Module {
    /// Each name that a `use` brings in, with its path. Platforms may give one name several.
    imports: Vec<(String, ItemPath)>,
    /// Every path that it holds, in `use` lines, code and macros.
    paths: Vec<ItemPath>,
    public_types: Vec<String>,
}

pub struct Modules(BTreeMap<ItemPath, Module>);

impl Modules {
    /// `read` gives the text of a file such as `game/mod.rs`, if there is one.
    pub fn new(read: &dyn Fn(&str) -> Option<String>) -> Self {
        let mut reader = Reader { read, modules: BTreeMap::new(), here: Vec::new() };
        reader.file(&["lib.rs".into()]);
        Self(reader.modules)
    }

    /// The modules that define what this path names, once every re-export has been followed.
    fn homes(&self, from: &[String], path: &[String]) -> Vec<ItemPath> {
        let Some((name, rest)) = path.split_first() else { return vec![from.into()] };
        let child = [from, std::slice::from_ref(name)].concat();
        match name.as_str() {
            "crate" => return self.homes(&[], rest),
            "super" => return self.homes(&from[..from.len() - 1], rest),
            "self" => return self.homes(from, rest),
            _ if self.0.contains_key(&child) => return self.homes(&child, rest),
            _ => {}
        }
        let imports = self.0[from].imports.iter();
        let imports = imports.filter(|(own, target)| own == name && target[0] != *name);
        let homes: Vec<_> =
            imports.flat_map(|(_, target)| self.homes(from, &[target, rest].concat())).collect();
        if homes.is_empty() { vec![from.into()] } else { homes }
    }

    /// Pairs of modules with one parent, where the first or something inside it uses the second or
    /// something inside that. Each comes with one such use.
    pub fn sibling_uses(&self) -> BTreeMap<(ItemPath, ItemPath), String> {
        let mut uses = BTreeMap::new();
        for (user, module) in &self.0 {
            for path in &module.paths {
                for home in self.homes(user, path) {
                    if let Some(fork) = user.iter().zip(&home).position(|(a, b)| a != b) {
                        let example = format!("{} uses {}", user.join("::"), path.join("::"));
                        uses.entry((user[..=fork].into(), home[..=fork].into())).or_insert(example);
                    }
                }
            }
        }
        uses
    }

    /// One use for each step of each circle.
    pub fn circles(&self) -> Vec<String> {
        let uses = self.sibling_uses();
        let leads_to = |start: &ItemPath, goal: &ItemPath| {
            let (mut seen, mut waiting) = (BTreeSet::new(), vec![start]);
            while let Some(module) = waiting.pop() {
                let used = uses.keys().filter(|(user, _)| user == module).map(|(_, used)| used);
                waiting.extend(used.filter(|&used| seen.insert(used)));
            }
            seen.contains(goal)
        };
        let steps = uses.iter().filter(|((user, used), _)| leads_to(used, user));
        steps.map(|(_, example)| example.clone()).collect()
    }

    /// The names of public structs, enums and traits that several modules define. The library's API
    /// wraps inner types under their own names, so `api` is compared only with itself.
    pub fn shared_names(&self) -> Vec<String> {
        let mut homes = BTreeMap::<_, BTreeSet<_>>::new();
        for (path, module) in &self.0 {
            let is_api = path.first().is_some_and(|folder| folder == "api");
            for name in &module.public_types {
                homes.entry((name, is_api)).or_default().insert(path.join("::"));
            }
        }
        let shared = homes.into_iter().filter(|(_, homes)| homes.len() > 1);
        shared
            .map(|((name, _), homes)| format!("{name}: {}", Vec::from_iter(homes).join(", ")))
            .collect()
    }
}

struct Reader<'a> {
    read: &'a dyn Fn(&str) -> Option<String>,
    modules: BTreeMap<ItemPath, Module>,
    here: ItemPath,
}

impl Reader<'_> {
    fn module(&mut self) -> &mut Module {
        self.modules.entry(self.here.clone()).or_default()
    }

    /// Reads the first of these files that exists.
    fn file(&mut self, names: &[String]) {
        let text = names.iter().find_map(|name| (self.read)(name)).expect(&names[0]);
        self.module();
        self.visit_file(&syn::parse_file(&text).expect(&names[0]));
    }

    fn import(&mut self, before: &[String], tree: &UseTree) {
        let with = |name: &Ident| [before, &[name.to_string()]].concat();
        let (name, path) = match tree {
            UseTree::Path(path) => return self.import(&with(&path.ident), &path.tree),
            UseTree::Group(all) => {
                return all.items.iter().for_each(|one| self.import(before, one));
            }
            UseTree::Glob(_) => return self.module().paths.push(before.into()),
            UseTree::Name(own) if own.ident == "self" => {
                (before[before.len() - 1].clone(), before.into())
            }
            UseTree::Name(own) => (own.ident.to_string(), with(&own.ident)),
            UseTree::Rename(own) => (own.rename.to_string(), with(&own.ident)),
        };
        self.module().paths.push(path.clone());
        self.module().imports.push((name, path));
    }
}

fn is_for_tests(attribute: &Attribute) -> bool {
    let list = attribute.meta.require_list().ok().filter(|list| list.path.is_ident("cfg"));
    let condition = list.map(|list| list.tokens.to_string().replace(' ', "")).unwrap_or_default();
    condition == "test" || condition.starts_with("all(test,")
}

impl Visit<'_> for Reader<'_> {
    fn visit_item_mod(&mut self, item: &ItemMod) {
        if item.attrs.iter().any(is_for_tests) {
            return;
        }
        self.here.push(item.ident.to_string());
        if item.content.is_some() {
            self.module();
            visit::visit_item_mod(self, item);
        } else {
            let stem = self.here.join("/");
            self.file(&[format!("{stem}.rs"), format!("{stem}/mod.rs")]);
        }
        self.here.pop();
    }

    fn visit_item_use(&mut self, item: &ItemUse) {
        self.import(&[], &item.tree);
    }

    fn visit_item(&mut self, item: &Item) {
        let defined = match item {
            Item::Struct(item) => Some((&item.vis, &item.ident)),
            Item::Enum(item) => Some((&item.vis, &item.ident)),
            Item::Trait(item) => Some((&item.vis, &item.ident)),
            _ => None,
        };
        let public = defined.filter(|(visibility, _)| !matches!(visibility, Visibility::Inherited));
        self.module().public_types.extend(public.map(|(_, name)| name.to_string()));
        visit::visit_item(self, item);
    }

    fn visit_path(&mut self, path: &syn::Path) {
        // A single name is a variable, or else its `use` line has been counted.
        if path.segments.len() > 1 {
            self.module().paths.push(path.segments.iter().map(|s| s.ident.to_string()).collect());
        }
        visit::visit_path(self, path);
    }

    fn visit_macro(&mut self, call: &syn::Macro) {
        self.visit_path(&call.path);
        self.module().paths.extend(paths_in(call.tokens.clone()));
    }
}

/// The paths among a macro's tokens, which `syn` does not parse.
fn paths_in(tokens: TokenStream) -> Vec<ItemPath> {
    let (mut paths, mut colons) = (Vec::<ItemPath>::new(), 0);
    for token in tokens {
        match (&token, paths.last_mut()) {
            (TokenTree::Ident(name), Some(path)) if colons == 2 => path.push(name.to_string()),
            (TokenTree::Ident(name), _) => paths.push(vec![name.to_string()]),
            (TokenTree::Group(group), _) => paths.extend(paths_in(group.stream())),
            _ => {}
        }
        let is_colon = matches!(token, TokenTree::Punct(mark) if mark.as_char() == ':');
        colons = if is_colon { colons + 1 } else { 0 };
    }
    paths.retain(|path| path.len() > 1);
    paths
}
