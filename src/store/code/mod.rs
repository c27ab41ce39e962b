//! A game as a short code, to be read aloud or pasted.
//!
//! Its bits are: whom the joiner plays, who opened, the rule, the start, the moves, and whether the
//! side to move then resigned. There is no room for a script: a scripted game is named, and only a
//! bundled one is ever opened. Codes that have been given out must keep their meaning.

mod notation;
mod symbols;

use crate::game::{Fault, Move, NotationError, Position, Rule};
use crate::player::{Event, Game, Level, Opponent, Purpose, Seats, Side};
use crate::script::{BundledGames, Host, bundled_source};
use crate::tutor::Challenge;
use symbols::{BitReader, BitWriter};

/// A longer code leaves out every move but the last, if that makes it shorter.
const EASY_LENGTH: usize = 20;
/// Among up to this many moves, one is given by its place in the list. Otherwise it is written out.
const MAX_LISTED: u128 = 1 << 12;

/// The first three bits. Below these are the levels, and above them is room for later formats.
const FRIEND: u64 = 3;
const CHALLENGE: u64 = 4;

#[derive(Clone, Debug, derive_more::From)]
pub enum CodeError {
    Mistyped,
    /// Its check is right, but it holds no game that this release knows.
    Unknown,
    /// The rules of this game are a script that is not bundled.
    OwnScript(String),
    TooLarge,
    #[from]
    Rules(Fault),
}

/// How many bits a place among this many moves takes, unless they are too many to list.
fn place_width(count: u128) -> Option<usize> {
    (count <= MAX_LISTED).then(|| count.next_power_of_two().ilog2() as usize)
}

fn write_move(bits: &mut BitWriter, position: &Position, chosen: &Move) -> Result<(), CodeError> {
    let (moves, written) = (position.moves()?, chosen.exact_notation());
    match place_width(moves.count()) {
        Some(width) => {
            // A move may be written in another way than it is listed, and do the same.
            let listed = moves.iter().position(|listed| listed.exact_notation() == written);
            let place = listed.or_else(|| {
                let after = Some(position.after(chosen)).filter(|after| !after.has_pins())?;
                moves.iter().position(|listed| position.after(&listed) == after)
            });
            bits.flag(place.is_some());
            match place {
                Some(place) => bits.fixed(place as u64, width),
                None => notation::write(bits, &written),
            }
        }
        None => notation::write(bits, &written),
    }
    Ok(())
}

fn read_move(bits: &mut BitReader, position: &Position) -> Result<Option<Move>, Fault> {
    let moves = position.moves()?;
    Ok(match place_width(moves.count()).filter(|_| bits.flag() == Some(true)) {
        Some(width) => bits.fixed(width).and_then(|place| moves.get(place.into())),
        None => notation::read(bits).and_then(|written| position.parse_move(&written).ok()),
    })
}

/// The game from just after its first `skipped` moves.
fn write(game: &Game, skipped: usize) -> Result<BitWriter, CodeError> {
    let mut bits = BitWriter::default();
    match (game.challenge(), &game.opponent) {
        // Part of a challenge is not the challenge.
        (Some(number), _) if game.events().len() == 0 => {
            bits.fixed(CHALLENGE, 3);
            bits.number(number);
        }
        (_, Opponent::Human(_)) => bits.fixed(FRIEND, 3),
        (_, Opponent::Level(level)) => bits.fixed(*level as u64, 3),
        (_, Opponent::Script { .. }) => bits.fixed(Level::Hard as u64, 3),
    }
    let mut start = game.clone();
    while start.events().len() > skipped {
        start.rewind();
    }
    let mut position = start.position().clone();
    bits.flag(start.side_to_move() == Side::Opponent);
    bits.flag(position.rule() == Rule::Misere);
    let text = position.to_string();
    let parts = text.split_once(' ').map_or("", |(_rule, parts)| parts);
    notation::write(&mut bits, parts.strip_prefix("nim ").unwrap_or(parts));
    bits.number((game.move_count() - skipped) as u64);
    for played in game.events().since(skipped).into_iter().filter_map(Event::played) {
        write_move(&mut bits, &position, &played.chosen)?;
        position.play(&played.chosen);
    }
    let resigned = game.winner().filter(|_| game.move_count() < game.events().len());
    bits.flag(resigned.is_some());
    resigned.into_iter().for_each(|winner| bits.flag(winner == Side::Player));
    Ok(bits)
}

/// A script as the opponent becomes Hard, and people's names are left out.
pub fn code_of(game: &Game) -> Result<String, CodeError> {
    let texts = super::record::script_texts(game.start());
    if let Some((name, _)) = texts.iter().find(|(name, text)| bundled_source(name) != Some(text)) {
        return Err(CodeError::OwnScript(name.clone()));
    }
    // Only the moves tell which numbers the pins that are left have.
    if game.position().has_pins() {
        return write(game, 0)?.finish();
    }
    let recent = write(game, game.move_count().saturating_sub(1))?;
    // A move takes at least one bit, so no more than these could fit.
    let whole = (game.move_count() <= 5 * EASY_LENGTH).then(|| write(game, 0)).transpose()?;
    let longest = recent.symbol_count().max(EASY_LENGTH);
    whole.filter(|whole| whole.symbol_count() <= longest).unwrap_or(recent).finish()
}

fn known<T>(value: Option<T>) -> Result<T, CodeError> {
    value.ok_or(CodeError::Unknown)
}

fn read_side(bits: &mut BitReader) -> Result<Side, CodeError> {
    Ok(if known(bits.flag())? { Side::Opponent } else { Side::Player })
}

/// Plays the code's moves again, so that it can hold no illegal one.
pub fn game_of(code: &str, host: &Host, seed: u64) -> Result<Game, CodeError> {
    let mut bits = BitReader::open(code).ok_or(CodeError::Mistyped)?;
    let (opponent, purpose) = match known(bits.fixed(3))? {
        FRIEND => (Opponent::Human(Seats::default()), Purpose::Single),
        CHALLENGE => {
            let challenge = known(bits.number().and_then(Challenge::numbered))?;
            (Opponent::Level(Level::Hard), Purpose::Challenge(challenge.number()))
        }
        level => (Opponent::Level(*known(Level::ALL.get(level as usize))?), Purpose::Single),
    };
    let opener = read_side(&mut bits)?;
    let rule = if known(bits.flag())? { Rule::Misere } else { Rule::Normal };
    let start = match Position::parse(&known(notation::read(&mut bits))?, &BundledGames(host)) {
        Err(NotationError::Fault(fault)) => return Err(fault.into()),
        start => known(start.ok())?.with_rule(rule),
    };
    let mut game = known(Game::new(start, opener, opponent, seed)?)?;
    game.purpose = purpose;
    for _ in 0..known(bits.number())? {
        known(game.turn())?;
        game.play(known(read_move(&mut bits, game.position())?)?, None)?;
    }
    if known(bits.flag())? {
        known(game.turn())?;
        game.record(Event::Resigned(read_side(&mut bits)?));
    }
    known(bits.is_finished().then_some(game))
}
