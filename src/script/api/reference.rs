//! The description of the API, which is written once, as its page of the manual.

const PAGE: &str = include_str!("../../../docs/script-api.md");

/// One function, property or operator.
pub(in crate::script) struct ApiItem {
    /// Its name and parameters. Those of a property follow the word `get`.
    pub call: &'static str,
    pub result_type: Option<&'static str>,
    pub about: &'static str,
    /// A sentence: this code gives this value.
    pub example: &'static str,
}

impl ApiItem {
    fn parse(entry: &'static str) -> Option<Self> {
        let (head, rest) = entry.split_once("`. ")?;
        let (about, example) = rest.split_once('\n')?;
        let mut head = head.split("` gives `");
        let (call, result_type) = (head.next()?, head.next());
        Some(Self { call, result_type, about: about.trim(), example: example.trim() })
    }

    pub fn is_property(&self) -> bool {
        self.call.starts_with("get ")
    }

    pub fn name(&self) -> &'static str {
        self.call.trim_start_matches("get ").split('(').next().unwrap_or_default()
    }
}

/// Each heading of the page, with the items under it.
fn groups() -> impl Iterator<Item = (&'static str, impl Iterator<Item = ApiItem>)> {
    PAGE.split("\n## ").skip(1).map(|section| {
        let mut entries = section.split("\n- `");
        (entries.next().unwrap_or_default().trim(), entries.filter_map(ApiItem::parse))
    })
}

pub(in crate::script) fn items() -> impl Iterator<Item = ApiItem> {
    groups().flat_map(|(_, items)| items)
}

pub(in crate::script) fn properties() -> impl Iterator<Item = &'static str> {
    items().filter(ApiItem::is_property).map(|item| item.name())
}

pub(in crate::script) fn functions() -> impl Iterator<Item = &'static str> {
    items().filter(|item| !item.is_property()).map(|item| item.name())
}

/// The API for editors, in the format of rhai's `.d.rhai` files.
pub fn definitions() -> String {
    let mut text = String::from("module static;\n");
    for (title, items) in groups() {
        text += &format!("\n// {title}\n");
        for ApiItem { call, result_type, about, example } in items {
            let keyword = if call.starts_with(char::is_alphabetic) { "fn" } else { "op" };
            let result = result_type.map_or(String::new(), |name| format!(" -> {name}"));
            text += &format!("\n/// {about}\n///\n/// {example}\n{keyword} {call}{result};\n");
        }
    }
    text
}
