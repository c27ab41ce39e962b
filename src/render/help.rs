//! Help on ideas. Help on commands is worded from their table.

use super::family::PartWords;
use super::glossary::meaning;
use super::reply::Reply;
use super::rules::{about_game, games, rules};
use super::text::{marked, notation};
use super::words::{commas, or};
use crate::english::example_sentence;
use crate::game::every_family;
use crate::message::{CommandHelp, Help, Style, Topic};

pub(super) fn help(message: &Help, style: Style) -> Reply {
    match message {
        Help::Overview(groups) => overview(groups),
        Help::Commands(groups) => {
            Reply::passages(listed(groups))
                + say!(
                    "Type help and a command to hear more, or help {}.",
                    or(Topic::names_for(true))
                )
        }
        Help::Command(about) => command(about),
        Help::Topic(about) => topic(*about),
        Help::Meaning(word) => meaning(*word),
        Help::Games(scripted) => games(scripted),
        Help::Rules(about) => rules(about),
        Help::Game { name, own_rules } => about_game(name, own_rules.as_deref()),
        Help::TourOffered => say!("New here? Type tour.").when(!style.brief),
    }
}

fn topic(topic: Topic) -> Reply {
    let families = every_family!(PartWords::EXAMPLES).map(|line| Reply::of(marked(line)));
    families.into_iter().sum::<Reply>().when(topic == Topic::Games)
        + Reply::of(marked(lesson(topic)))
}

fn lesson(topic: Topic) -> &'static str {
    match topic {
        Topic::Typing => {
            "In Nim, type the pile, a point and the count: `2.3` takes 3 from pile 2.\n\
             Words work too: take three from pile two, or take all from pile 2.\n\
             Where piles split, `1.2 at 4` takes 2 from pile 1, starting at its fourth stick.\n\
             In Kayles, name the pins: knock down pins 3 and 4.\n\
             On a board, `1.2` is row 1, column 2, counted from 0, and so is c2. For a pair, add right or down.\n\
             In a scripted game, type a move as it is said.\n\
             In a sum, start with the part, as in part 2: `1.1`.\n\
             In any game, play 3 makes the third move that moves lists."
        }
        Topic::Games => {
            "A plus sign joins games into a sum: `kayles 7 + nim 3`.\n\
             Add misère or normal to say who wins.\n\
             Give a position to new, explore, nimber, moves or explain."
        }
        Topic::Impartial => {
            "In an impartial game both players have the same moves, and nothing is hidden or left to chance.\n\
             Nim is impartial. Chess is not, because each side moves its own pieces.\n\
             So a position is simply won or lost for whoever moves next."
        }
        Topic::Mex => {
            "The mex of some numbers is the smallest whole number, from 0, that is missing from them.\n\
             The mex of 0, 1 and 3 is 2. The mex of 1 and 2 is 0.\n\
             A position's nimber is the mex of the nimbers of its options: the positions one move away."
        }
        Topic::Nimbers => {
            "A nimber is the size of the Nim pile that a position behaves like, when the last move wins.\n\
             Nimber 0 loses for the player to move. From any other, some move leaves 0.\n\
             It is not a score or a count of winning moves: 9 is no better than 1.\n\
             Its use is in sums, whose nimber is the nim-sum of the parts."
        }
        Topic::NimSum => {
            "To find a nim-sum, write each number as powers of two, and cross out equal pairs.\n\
             5 is 4 and 1, and 6 is 4 and 2. The fours pair off, so the nim-sum of 5 and 6 is 3.\n\
             Programmers know it as exclusive or."
        }
        Topic::Misere => {
            "In normal play the last move wins. In misère play it loses.\n\
             Misère Nim differs only at the end: when just one pile is above 1, leave an odd number of single sticks.\n\
             That rule is wrong for games that split, so nimvox searches the whole position.\n\
             A nimber is always the normal-play value. The misère nimber is the mex with 1 for a finished game."
        }
        Topic::Levels => {
            "Easy moves at random.\n\
             Medium plays the best move 6 times in 10.\n\
             Hard never misses a win.\n\
             Type opponent and a level to choose whom you play, or opponent human for two people."
        }
        Topic::Roots => {
            "Charles Bouton solved Nim in 1901: write the piles as powers of two, and leave every power paired.\n\
             Sprague, in 1935, and Grundy, in 1939, proved that every impartial game behaves like one Nim pile when the last move wins.\n\
             That pile's size is the nimber.\n\
             Kayles began as a row of skittles. The grid game is Kayles in two dimensions, and a board of one row is Kayles itself."
        }
        Topic::Graphs => {
            "A graph is some points, called vertices, and lines between them, called edges. An arrow goes one way.\n\
             Its games are `node_kayles`, `arc_kayles`, hackenbush, geography and token.\n\
             Name a game and then a graph, as in `new hackenbush wheel 5`, or `new geography edges 1-2 2-3`.\n\
             In a game, ask what is next to any vertex."
        }
        Topic::Draws => {
            "In token, and in some scripted games, play can come back to a position.\n\
             A game is drawn when a position comes up a third time, with the same side to move.\n\
             A position from which neither side can force a win has no finite nimber. Explain says why."
        }
        Topic::Forms => {
            "`*3` is a Nim pile of 3. Braces hold a game's options, as in `{*2, *3}`.\n\
             Simplify gives the simplest game that plays like a position under misère.\n\
             If all of that plays like Nim, the position is tame. Genus says whether it is."
        }
    }
}

/// Each group's name, with its commands.
fn listed(groups: &[(&str, Vec<&str>)]) -> impl Iterator<Item = Reply> {
    groups.iter().map(|(group, names)| say!("{group}: {}.", commas(names)))
}

fn overview(groups: &[(&str, Vec<&str>)]) -> Reply {
    let short = say!("The start of a command is enough, and plain sentences work too.");
    let research = say!("For the solver and scripts, type help research.");
    let topics =
        say!("Type help and a command, a game or a topic: {}.", or(Topic::names_for(false)));
    Reply::of(marked(
        "Type `2.3` to take 3 sticks from pile 2, and s for the status.\n\
         Try hint, undo, new, games and quit.\n\
         New here? Type rules, or tour.",
    )) + Reply::passages([short].into_iter().chain(listed(groups)).chain([research, topics]))
        .on_new_page()
}

fn command(about: &CommandHelp) -> Reply {
    let CommandHelp { name, summary, takes, example, short, .. } = about;
    let idea = Topic::NAMES.iter().find(|(_, names)| names[0].strip_suffix('s') == Some(name));
    say!("{name}: {summary}")
        + say!("It takes {takes}.\nFor example: {}", notation(example)).when(!takes.is_empty())
        + say!(
            "For short, type {}.",
            or(short.iter().map(|&form| if form == "?" { "a question mark" } else { form }))
        )
        .when(!short.is_empty())
        + example_sentence(name).map(|sentence| say!("Or say: {sentence}.")).unwrap_or_default()
        + idea.map(|(about, _)| topic(*about)).unwrap_or_default()
}
