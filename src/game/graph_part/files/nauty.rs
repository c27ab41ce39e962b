//! graph6, sparse6 and digraph6: a graph on each line, six bits to a character.

use std::io::Read;

use super::{FiledGraph, Flaw, unreadable};
use crate::game::graph::{Graph, GraphEdge, Vertex};
use crate::game::graph_error::{GraphFileFault, MAX_GRAPH, UnreadFormat};
use crate::game::graph_part::names::{VertexNames, edge};
use crate::text::{LineReader, TextError, trim};

/// The character that stands for six zeros.
const BIAS: u8 = b'?';

fn is_digit(c: char) -> bool {
    ('?'..='~').contains(&c)
}

/// The graph in a line, or nothing if it has only a header, a comment or a tool's report.
fn content(line: &str) -> &str {
    let line = trim(line);
    let mut headers = [">>graph6<<", ">>sparse6<<", ">>digraph6<<"].into_iter();
    match headers.find_map(|header| line.strip_prefix(header)) {
        Some(rest) => rest,
        None if line.starts_with('#') || line.starts_with(">A") || line.starts_with(">Z") => "",
        None => line,
    }
}

/// Does a file that starts so hold these formats? A list of edges has spaces, commas or digits.
pub fn is_start(head: &str) -> bool {
    let mut lines = head.lines().map(content).filter(|line| !line.is_empty());
    let is_coded = |line: &str| line.trim_start_matches([':', '&']).chars().all(is_digit);
    trim(head).starts_with(">>")
        || lines
            .next()
            .is_some_and(|first| is_coded(first) && (parse(first).is_ok() || lines.all(is_coded)))
}

/// The number of vertices, and the characters after it.
fn split_count(digits: &[u8]) -> Option<(u64, &[u8])> {
    let (count, rest) = match digits {
        [b'~', b'~', rest @ ..] => rest.split_at_checked(6)?,
        [b'~', rest @ ..] => rest.split_at_checked(3)?,
        _ => digits.split_at_checked(1)?,
    };
    Some((count.iter().fold(0, |count, digit| count << 6 | u64::from(digit - BIAS)), rest))
}

fn bits(digits: &[u8]) -> impl Iterator<Item = bool> {
    digits.iter().flat_map(|digit| (0..6).rev().map(move |place| (digit - BIAS) >> place & 1 == 1))
}

/// Each entry is a bit that moves on one vertex, and then a number: a later vertex to jump to, or
/// else an earlier one to join.
fn sparse_edges(count: Vertex, digits: &[u8]) -> impl Iterator<Item = GraphEdge> {
    let width = count.next_power_of_two().ilog2();
    let (mut bits, mut current) = (bits(digits), 0);
    std::iter::from_fn(move || {
        loop {
            current += Vertex::from(bits.next()?);
            let other =
                (0..width).try_fold(0, |sum, _| Some(sum << 1 | Vertex::from(bits.next()?)))?;
            if current >= count {
                return None;
            } else if other <= current {
                return Some(GraphEdge::between(other, current));
            }
            current = other;
        }
    })
}

fn parse(line: &str) -> Result<Graph, GraphFileFault> {
    if line.starts_with(';') {
        return Err(GraphFileFault::OtherFormat(UnreadFormat::Incremental));
    }
    let digits = line.strip_prefix([':', '&']).unwrap_or(line);
    if let Some(other) = digits.chars().find(|&c| !is_digit(c)) {
        return Err(GraphFileFault::Character(other));
    }
    let (count, digits) = split_count(digits.as_bytes()).ok_or(GraphFileFault::NoGraph)?;
    let span = Vertex::try_from(count).ok().filter(|&span| span <= MAX_GRAPH);
    let span = span.ok_or(GraphFileFault::TooLarge)?;
    let most = MAX_GRAPH as usize + 1;
    let edges: Vec<_> = if line.starts_with(':') {
        sparse_edges(span, digits).take(most).collect()
    } else {
        // digraph6 has the whole matrix by rows, and graph6 its upper triangle by columns.
        let is_arrow = line.starts_with('&');
        let pairs = if is_arrow { count * count } else { count * count.saturating_sub(1) / 2 };
        if digits.len() as u64 != pairs.div_ceil(6) {
            return Err(GraphFileFault::Length(count));
        }
        let row =
            |from| (0..if is_arrow { span } else { from }).map(move |to| edge(from, to, is_arrow));
        let marked = (0..span).flat_map(row).zip(bits(digits)).filter(|&(_, is_there)| is_there);
        marked.map(|(edge, _)| edge).take(most).collect()
    };
    if edges.len() == most { Err(GraphFileFault::TooLarge) } else { Ok(Graph::new(span, edges)) }
}

pub fn graphs(mut lines: LineReader<impl Read>) -> impl Iterator<Item = Result<FiledGraph, Flaw>> {
    let lines = (1..).zip(std::iter::from_fn(move || lines.line().transpose()));
    lines.filter_map(|(number, line)| {
        let graph = match line {
            Err(error) => return Some(Err(unreadable(error))),
            Ok(Err(TextError::LineTooLong)) => Err(GraphFileFault::TooLarge),
            Ok(Err(_)) => Err(GraphFileFault::Character(char::REPLACEMENT_CHARACTER)),
            Ok(Ok(line)) if content(&line).is_empty() => return None,
            Ok(Ok(line)) => parse(content(&line)),
        };
        let filed = graph.map(|graph| (number, graph, VertexNames::default()));
        Some(filed.map_err(|fault| (Some(number), fault)))
    })
}
