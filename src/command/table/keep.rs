//! Settings, saves, players, codes and leaving.

use super::Handler::{Act, Listen};
use super::WhileBusy::{StopsAnything, StopsOpponent};
use super::{Command, command};
use crate::command::{listen, people, saves, settings};
use crate::message::Stake;
use crate::store::settings::Key;

pub const COMMANDS: &[Command] = &[
    command("set", Act(settings::set), "Lists the settings, or changes one.")
        .takes("[NAME [VALUE]]", "a setting's name and a value", "set rate 30")
        .choices(|| Key::all().map(Key::name).collect())
        .reads(|line| line.setting())
        .takes_any_text(),
    command(
        "speech",
        Act(settings::speech),
        "Says which engine speaks, or turns speech on or off.",
    )
    .takes("[on|off|auto]", "on, off or auto", "speech off")
    .reads(|line| line.value_of(Key::Speech)),
    command("sounds", Act(settings::sounds), "Says whether sounds play, or turns them on or off.")
        .takes("[on|off|auto]", "on, off or auto", "sounds off")
        .reads(|line| line.value_of(Key::Sounds)),
    command(
        "listen",
        Listen(listen::off, listen::listen),
        "Hears a spoken command, from the microphone or a file. After on, Enter listens; \
         after always, no key is needed.",
    )
    .takes(
        "[on|always|off|install|FILE.wav]",
        "on, always, off, install, a WAV file, or nothing",
        "listen on",
    )
    .keeps_question()
    .needs_full_name()
    .reads(|line| line.sound_file().word(&["on", "always", "off", "stop", "install"]))
    .takes_any_text(),
    command("save", Act(saves::save), "Keeps the game under a name.")
        .takes("NAME", "a name", "save monday")
        .reads(|line| line.new_save())
        .takes_any_text(),
    command("load", Act(saves::load), "Opens a saved game. Alone, it lists them.")
        .while_busy(StopsOpponent)
        .takes("[NAME]", "a saved game's name", "load monday")
        .stake(Stake::Game)
        .reads(|line| line.old_save())
        .takes_any_text(),
    command("player", Act(people::player), "Changes who is playing. Alone, it lists the players.")
        .while_busy(StopsOpponent)
        .takes(
            "[NAME [and NAME]|to FILE.csv]",
            "a name, two names for two friends, or to and a file for everyone's progress",
            "player Ada",
        )
        .reads(|line| line.people())
        .takes_any_text(),
    command("share", Act(people::share), "Gives the game as a code, for a friend or a class.")
        .takes(
            "[friend|easy|medium|hard]",
            "friend or a level, for whom the joiner plays, or nothing",
            "share friend",
        )
        .reads(|line| line.word(&["friend", "human", "class", "easy", "medium", "hard"])),
    command("join", Act(people::join), "Opens a game from its code.")
        .while_busy(StopsOpponent)
        .takes("CODE", "a code that share gave", "join 5PTY-C0H6-J")
        .stake(Stake::Game)
        .reads(|line| line.code())
        .takes_any_text(),
    command("quit", Act(saves::quit), "Leaves. An unfinished game is resumed next time.")
        .short(&["q", "qu"])
        .while_busy(StopsAnything)
        .stake(Stake::Session)
        .takes_terminal(),
];
