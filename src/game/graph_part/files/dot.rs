//! Graphviz's DOT language. Attributes and ports are read, and then ignored.

use std::collections::HashSet;

use super::{FiledGraph, Flaw};
use crate::game::graph::Vertex;
use crate::game::graph_error::{DotPiece, GraphFileFault};
use crate::game::graph_part::names::LabelledGraph;

/// How far subgraphs may be nested.
const MAX_DEPTH: usize = 50;

type Parsed<T> = Result<T, GraphFileFault>;

fn is_name_part(c: char) -> bool {
    c.is_ascii_alphanumeric() || matches!(c, '_' | '.') || !c.is_ascii() && !c.is_whitespace()
}

/// The text without the spaces and comments at its start. A comment that is never closed stays.
fn skip_space(mut text: &str) -> &str {
    loop {
        text = text.trim_start();
        text = match text.strip_prefix("/*").and_then(|rest| rest.split_once("*/")) {
            Some((_, rest)) => rest,
            None if text.starts_with("//") || text.starts_with('#') => {
                text.split_once('\n').map_or("", |(_, rest)| rest)
            }
            None => return text,
        };
    }
}

struct Parser<'a> {
    /// It starts at a token.
    rest: &'a str,
    graph: LabelledGraph,
    is_directed: bool,
}

impl<'a> Parser<'a> {
    fn new(text: &'a str) -> Self {
        Self { rest: skip_space(text), graph: LabelledGraph::default(), is_directed: false }
    }

    fn advance(&mut self, length: usize) -> &'a str {
        let (token, rest) = self.rest.split_at(length);
        self.rest = skip_space(rest);
        token
    }

    fn word_length(&self) -> usize {
        self.rest.find(|c| !is_name_part(c)).unwrap_or(self.rest.len())
    }

    fn eat(&mut self, mark: &str) -> bool {
        self.rest.starts_with(mark) && !self.advance(mark.len()).is_empty()
    }

    fn eat_keyword(&mut self, keyword: &str) -> bool {
        self.rest[..self.word_length()].eq_ignore_ascii_case(keyword)
            && !self.advance(keyword.len()).is_empty()
    }

    fn expected(&self, wanted: DotPiece) -> GraphFileFault {
        if self.rest.starts_with("/*") {
            return GraphFileFault::Unclosed;
        }
        let length = self.word_length().max(self.rest.chars().next().map_or(0, char::len_utf8));
        GraphFileFault::Expected(wanted, (length > 0).then(|| self.rest[..length].into()))
    }

    fn quoted(&mut self) -> Parsed<String> {
        let mut chars = self.rest.char_indices().skip(1);
        let end = loop {
            match chars.next().ok_or(GraphFileFault::Unclosed)? {
                (at, '"') => break at,
                (_, '\\') => _ = chars.next(),
                _ => {}
            }
        };
        Ok(self.advance(end + 1)[1..end].replace("\\\"", "\"").replace("\\\n", ""))
    }

    /// A name, a number, quoted text that `+` may add to, or HTML in angle brackets.
    fn id(&mut self) -> Parsed<String> {
        if self.rest.starts_with('"') {
            let mut text = self.quoted()?;
            while self.eat("+") {
                text +=
                    &if self.rest.starts_with('"') { self.quoted()? } else { self.id_missing()? };
            }
            return Ok(text);
        }
        if self.rest.starts_with('<') {
            let mut depth = 0;
            let end = self.rest.find(|c| {
                depth += i32::from(c == '<') - i32::from(c == '>');
                depth == 0
            });
            let end = end.ok_or(GraphFileFault::Unclosed)?;
            return Ok(self.advance(end + 1)[1..end].into());
        }
        let unsigned = self.rest.strip_prefix('-').unwrap_or(self.rest);
        match unsigned.find(|c| !is_name_part(c)).unwrap_or(unsigned.len()) {
            0 => self.id_missing(),
            length => Ok(self.advance(self.rest.len() - unsigned.len() + length).into()),
        }
    }

    fn id_missing(&self) -> Parsed<String> {
        Err(self.expected(DotPiece::Name))
    }

    fn attributes(&mut self) -> Parsed<()> {
        while self.eat("[") {
            while !self.eat("]") {
                self.id().map_err(|_| self.expected(DotPiece::Attribute))?;
                if self.eat("=") {
                    self.id()?;
                }
                _ = self.eat(",") || self.eat(";");
            }
        }
        Ok(())
    }

    /// The vertices at one end of an edge: a subgraph's, or those of a list.
    fn end(&mut self, depth: usize) -> Parsed<Vec<Vertex>> {
        if self.eat_keyword("subgraph") || self.rest.starts_with('{') {
            return self.block(depth + 1);
        }
        let mut vertices = Vec::new();
        loop {
            let label = self.id()?;
            if self.eat("=") {
                return self.id().map(|_| vertices);
            }
            vertices.push(self.graph.vertex(&label)?);
            while self.eat(":") {
                self.id()?;
            }
            if !self.eat(",") {
                return Ok(vertices);
            }
        }
    }

    /// Gives the vertices that it names.
    fn statement(&mut self, depth: usize) -> Parsed<Vec<Vertex>> {
        if ["graph", "node", "edge"].iter().any(|keyword| self.eat_keyword(keyword)) {
            return self.attributes().map(|()| Vec::new());
        }
        let (own, other) = if self.is_directed { ("->", "--") } else { ("--", "->") };
        let mut named = self.end(depth)?;
        let mut tails = 0..named.len();
        while self.eat(own) {
            let heads = self.end(depth)?;
            for &from in &named[tails] {
                heads.iter().try_for_each(|&to| self.graph.join(from, to, self.is_directed))?;
            }
            tails = named.len()..named.len() + heads.len();
            named.extend(heads);
        }
        if self.rest.starts_with(other) {
            return Err(GraphFileFault::WrongConnector);
        }
        self.attributes().map(|()| named)
    }

    /// Perhaps a name, and then statements in braces. Gives each of their vertices once.
    fn block(&mut self, depth: usize) -> Parsed<Vec<Vertex>> {
        if depth > MAX_DEPTH {
            return Err(GraphFileFault::TooDeep);
        }
        if !self.eat("{") && (self.id().is_err() || !self.eat("{")) {
            return Err(self.expected(DotPiece::OpeningBrace));
        }
        let mut vertices = Vec::new();
        while !self.eat("}") {
            if self.rest.is_empty() {
                return Err(self.expected(DotPiece::ClosingBrace));
            } else if !self.eat(";") {
                vertices.extend(self.statement(depth)?.into_iter().filter(|_| depth > 0));
            }
        }
        let mut met = HashSet::new();
        vertices.retain(|&vertex| met.insert(vertex));
        Ok(vertices)
    }

    /// The words that open a graph. Says whether it is strict.
    fn opening(&mut self) -> Parsed<bool> {
        let is_strict = self.eat_keyword("strict");
        self.is_directed = self.eat_keyword("digraph");
        if self.is_directed || self.eat_keyword("graph") {
            Ok(is_strict)
        } else {
            Err(self.expected(DotPiece::Keyword))
        }
    }

    fn whole_graph(&mut self) -> Parsed<()> {
        let is_strict = self.opening()?;
        self.block(0)?;
        self.eat(";");
        if is_strict {
            self.graph.drop_repeats();
        }
        Ok(())
    }
}

pub fn is_start(text: &str) -> bool {
    let mut parser = Parser::new(text);
    parser.opening().is_ok() && (parser.eat("{") || parser.id().is_ok() && parser.eat("{"))
}

pub fn graphs(text: String) -> impl Iterator<Item = Result<FiledGraph, Flaw>> {
    let (mut done, mut line) = (0, 1);
    std::iter::from_fn(move || {
        let mut parser = Parser::new(&text[done..]);
        // The line of the next token, or of the last if there is no more.
        let mut reach = |rest: &str| {
            let end = if rest.is_empty() { text.trim_end().len() } else { text.len() - rest.len() };
            line += text[done..end.max(done)].matches('\n').count() as u64;
            done = text.len() - rest.len();
            line
        };
        let start = reach(Some(parser.rest).filter(|rest| !rest.is_empty())?);
        let (result, end) = (parser.whole_graph(), reach(parser.rest));
        let (graph, names) = parser.graph.finish();
        Some(result.map(|()| (start, graph, names)).map_err(|fault| (Some(end), fault)))
    })
}
