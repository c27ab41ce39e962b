//! Arguments that are a position, a move, or a place in one.

use super::{Certainty, Typed, one_number, split_at};
use crate::english::{
    Argument, SaidMove, lettered_square, numbers_heard, read_pattern, read_position,
    spoken_numbers, vertex_label,
};
use crate::game::{WantedMove, WantedStep};
use crate::message::Refusal;
use crate::text::unquote;

impl Typed<'_> {
    pub fn square(self) -> Self {
        self.last(|line, text| {
            let square = match WantedMove::parse(text).map(|wanted| wanted.step) {
                Ok(WantedStep::Pairs(pairs)) if let [(row, column)] = pairs[..] => {
                    Ok(Argument::Square(row, column))
                }
                _ if let Some((row, column)) = lettered_square(text, line.context.position) => {
                    Ok(Argument::Square(row, column))
                }
                _ if let Ok(&[row, column]) = spoken_numbers(text).as_deref() => {
                    Ok(Argument::Square(row, column))
                }
                _ => Err(Refusal::Arguments(None)),
            };
            line.with(square, "")
        })
    }

    pub fn vertex(self) -> Self {
        self.last(|line, text| {
            let label = vertex_label(unquote(text), line.context.position);
            let word = label.as_deref().unwrap_or(text);
            line.with_word(word, "").sure_if(label.is_some(), Certainty::IfNothingElse)
        })
    }

    pub fn position(self) -> Self {
        self.last(|mut line, text| {
            line.typed_position = text.into();
            if !line.ranges.is_empty() {
                let pattern = read_pattern(text, &line.ranges, line.context);
                return line.with(Ok(Argument::Position(pattern)), "");
            }
            let (notation, is_known) = read_position(text, line.context);
            // "Explain Kayles" asks for no position.
            let is_whole =
                notation.contains(|c: char| c.is_ascii_digit()) || notation.contains("this");
            (line.with(Ok(Argument::Position(notation)), ""))
                .sure_if(is_whole, Certainty::UnlessSentence)
                .sure_if(is_known, Certainty::IfNothingElse)
        })
    }

    /// As `said_move`, but where a number alone is a vertex to move to, it is one here too.
    pub fn weighed_move(self) -> Self {
        let graph = self.context.position.only_part().and_then(|part| part.appearance().graph());
        let is_vertex = graph.is_some_and(|graph| !graph.game().moves_on_edges());
        match one_number(&self.rest) {
            Ok(number) if is_vertex => {
                Self { rest: format!("vertex {number}"), ..self }.said_move()
            }
            _ => self.said_move(),
        }
    }

    /// A move, or its number in the list of moves.
    pub fn said_move(self) -> Self {
        self.last(|line, text| {
            let listed = split_at(text, &["play"]).filter(|(before, ..)| before.is_empty());
            if let Ok(number) = one_number(listed.map_or(text, |(.., number)| number)) {
                return line.with(Ok(Argument::Number(number)), "");
            }
            // "Play 3 too" could be the third move, or `3.2`.
            if let (&[Some(_), Some(_)], Err(doubt)) =
                (&numbers_heard(text)[..], spoken_numbers(text))
                && WantedMove::parse(text).is_err()
            {
                return line.with(Err(doubt.into()), "");
            }
            let said = SaidMove::read(text, line.context.position);
            let is_whole = said.is_whole();
            line.with(Ok(Argument::Move(said)), "").sure_if(is_whole, Certainty::IfNothingElse)
        })
    }
}
