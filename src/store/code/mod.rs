//! A game as a short code, to be read aloud or pasted.
//!
//! Its bits are: whom the joiner plays, who opened, the rule, the start, the moves, and who resigned.
//! A daily puzzle has only its date. There is no room for a script: a scripted game is named, and only a
//! bundled one is ever opened. Codes that have been given out must keep their meaning.

mod notation;
mod symbols;

use chrono::{Datelike, NaiveDate};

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
const DAILY: u64 = 5;
/// Enough to count the days up to the year 9999.
const DAY_BITS: usize = 22;

/// What a code holds.
pub enum Shared {
    /// Between two people, the sender's side is the one that is away.
    Game(Box<Game>),
    Daily(NaiveDate),
}

#[derive(Clone, Debug, derive_more::From)]
pub enum ShareError {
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

/// The same take of pins, counted from the other end of their pile. Only one of the two is listed.
fn mirrored(position: &Position, listed: &Move) -> Option<Move> {
    let beyond =
        listed.step().take().filter(|take| take.pins().is_some())?.new_piles().sum::<u64>();
    let written = listed.to_string();
    position.parse_move(&format!("{} at {}", written.split(" at ").next()?, beyond + 1)).ok()
}

/// A move's place in the list, and whether it is the mirror of the move there.
fn find_place(position: &Position, chosen: &Move) -> Result<Option<(usize, bool)>, Fault> {
    let (moves, written) = (position.moves()?, chosen.exact_notation());
    let is_chosen = |other: Move| other.exact_notation() == written;
    Ok(match moves.iter().position(is_chosen) {
        Some(place) => Some((place, false)),
        None if position.has_pins() => {
            let is_mirror = |listed| mirrored(position, &listed).is_some_and(is_chosen);
            moves.iter().position(is_mirror).map(|place| (place, true))
        }
        // A move may be written in another way than it is listed, and do the same.
        None => {
            let after = position.after(chosen);
            moves.iter().position(|it| position.after(&it) == after).map(|place| (place, false))
        }
    })
}

fn write_move(bits: &mut BitWriter, position: &Position, chosen: &Move) -> Result<(), Fault> {
    if let Some(width) = place_width(position.moves()?.count()) {
        let found = find_place(position, chosen)?;
        bits.flag(found.is_some());
        if let Some((place, is_mirrored)) = found {
            bits.fixed(place as u64, width);
            bits.fixed(is_mirrored.into(), position.has_pins().into());
            return Ok(());
        }
    }
    notation::write(bits, &chosen.exact_notation());
    Ok(())
}

fn read_move(bits: &mut BitReader, position: &Position) -> Result<Option<Move>, Fault> {
    let moves = position.moves()?;
    let Some(width) = place_width(moves.count()).filter(|_| bits.flag() == Some(true)) else {
        return Ok(notation::read(bits).and_then(|written| position.parse_move(&written).ok()));
    };
    let listed = bits.fixed(width).and_then(|place| moves.get(place.into()));
    Ok(match bits.fixed(position.has_pins().into()) {
        Some(0) => listed,
        _ => listed.and_then(|listed| mirrored(position, &listed)),
    })
}

/// The game from just after its first `skipped` moves.
fn write(game: &Game, skipped: usize) -> Result<BitWriter, ShareError> {
    let mut bits = BitWriter::default();
    match (game.challenge(), &game.opponent) {
        // Part of a challenge is not the challenge.
        (Some(number), _) if game.events().len() == 0 => {
            bits.fixed(CHALLENGE, 3);
            bits.number(number);
        }
        (_, Opponent::Human(seats)) => {
            bits.fixed(FRIEND, 3);
            bits.flag(seats.own_side() == Side::Opponent);
        }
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

pub fn code_of_daily(date: NaiveDate) -> Result<String, ShareError> {
    let mut bits = BitWriter::default();
    bits.fixed(DAILY, 3);
    bits.fixed(date.num_days_from_ce().unsigned_abs().into(), DAY_BITS);
    bits.finish()
}

/// A script as the opponent becomes Hard, and people's names are left out.
pub fn code_of(game: &Game) -> Result<String, ShareError> {
    let texts = super::record::script_texts(game.start());
    if let Some((name, _)) = texts.iter().find(|(name, text)| bundled_source(name) != Some(text)) {
        return Err(ShareError::OwnScript(name.clone()));
    }
    // Only the moves tell which numbers the pins that are left have, and what has come up before.
    if game.position().has_pins() || game.start().may_repeat() {
        return write(game, 0)?.finish();
    }
    let recent = write(game, game.move_count().saturating_sub(1))?;
    // A move takes at least one bit, so no more than these could fit.
    let whole = (game.move_count() <= 5 * EASY_LENGTH).then(|| write(game, 0)).transpose()?;
    let longest = recent.symbol_count().max(EASY_LENGTH);
    whole.filter(|whole| whole.symbol_count() <= longest).unwrap_or(recent).finish()
}

fn known<T>(value: Option<T>) -> Result<T, ShareError> {
    value.ok_or(ShareError::Unknown)
}

fn read_side(bits: &mut BitReader) -> Result<Side, ShareError> {
    Ok(if known(bits.flag())? { Side::Opponent } else { Side::Player })
}

/// Plays the code's moves again, so that it can hold no illegal one.
pub fn open_code(code: &str, host: &Host, seed: u64) -> Result<Shared, ShareError> {
    let mut bits = BitReader::open(code).ok_or(ShareError::Mistyped)?;
    let (opponent, purpose) = match known(bits.fixed(3))? {
        DAILY => {
            let date = NaiveDate::from_num_days_from_ce_opt(known(bits.fixed(DAY_BITS))? as i32);
            return known(date.filter(|_| bits.has_only_padding()).map(Shared::Daily));
        }
        FRIEND => {
            let seats = Seats { away: Some(read_side(&mut bits)?), ..Seats::default() };
            (Opponent::Human(seats), Purpose::Single)
        }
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
    known(bits.has_only_padding().then_some(Shared::Game(Box::new(game))))
}
