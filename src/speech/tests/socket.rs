//! The speech-dispatcher engine against sockets that misbehave.

use std::io::{BufRead, BufReader, Write};
use std::os::unix::net::UnixListener;
use std::thread;

use tempfile::TempDir;

use super::*;
use crate::speech::EngineKind::SpeechDispatcher;
use crate::speech::engine::address::Address;
use crate::speech::engine::dispatcher::Dispatcher;

const QUEUED: &str = "225-7\r\n225 OK\r\n";
const BEGAN: &str = "701-7\r\n701-1\r\n701 BEGIN\r\n";
const ENDED: &str = "702-7\r\n702-1\r\n702 END\r\n";

struct Server {
    requests: Receiver<String>,
    _folder: TempDir,
}

/// Answers each request as `script` says, a byte at a time, and hangs up on `None`.
fn serve(delivery: Delivery, script: fn(&str) -> Option<String>) -> (Rig, Server) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("socket");
    let listener = UnixListener::bind(&path).unwrap();
    let (sender, requests) = mpsc::channel();
    thread::spawn(move || -> Option<()> {
        let (mut socket, _) = listener.accept().ok()?;
        for request in BufReader::new(socket.try_clone().ok()?).lines() {
            let request = request.ok()?;
            let answer = script(&request)?;
            sender.send(request).ok()?;
            for byte in answer.bytes() {
                socket.write_all(&[byte]).ok()?;
                thread::sleep(Duration::from_micros(50));
            }
        }
        None
    });
    let connect: Connect = Arc::new(move || {
        let address = Address(path.clone());
        Ok(Box::new(Dispatcher::connect_or_start(address)?))
    });
    let server = Server { requests, _folder: folder };
    (Rig::new(delivery, connect), server)
}

/// A sound daemon, whose first event overtakes its reply.
fn usual(request: &str) -> Option<String> {
    Some(match request {
        "GET RATE" => "251-20\r\n251 OK\r\n".into(),
        "GET LANGUAGE" => "251-en-GB\r\n251 OK\r\n".into(),
        "GET OUTPUT_MODULE" => "251-dummy\r\n251 OK\r\n".into(),
        "LIST OUTPUT_MODULES" => "250-espeak-ng\r\n250 OK\r\n".into(),
        "LIST SYNTHESIS_VOICES" => "249-Welsh\tcy\tnone\r\n249 OK\r\n".into(),
        "." => format!("{BEGAN}{QUEUED}799 NEW EVENT\r\n{ENDED}"),
        "SPEAK" | "CANCEL self" => "200 OK\r\n".into(),
        _ if request.starts_with("SET ") => "200 OK\r\n".into(),
        _ => String::new(),
    })
}

#[test]
fn text_and_voice_names_never_become_commands() {
    let (rig, server) = serve(Delivery::Queue, usual);
    let name = "cy\r\nCANCEL all";
    rig.speaker.set_voice(named(name));
    rig.speaker.say(".\r\nCANCEL all\r\n");
    rig.speaker.finish();
    let requests: Vec<_> = server.requests.try_iter().collect();
    assert!(requests.contains(&"SET self PRIORITY text".into()));
    let expected = [
        "LIST SYNTHESIS_VOICES",
        "GET LANGUAGE",
        "SET self RATE 20",
        "SPEAK",
        ".. CANCEL all",
        ".",
    ];
    assert_eq!(requests[requests.len() - expected.len()..], expected);
    assert_eq!(rig.faults.try_recv(), Ok(SpeechFault::UnknownVoice(name.into())));
    rig.expect_no_fault();
}

#[test]
fn a_daemon_that_never_answers_is_frozen() {
    let (rig, _server) = serve(Delivery::Interrupt, |_| Some(String::new()));
    rig.expect_failure(SpeechFault::Frozen(SpeechDispatcher));
}

#[test]
fn a_daemon_that_hangs_up_has_died() {
    let (rig, _server) =
        serve(Delivery::Interrupt, |request| usual(request).filter(|_| request != "."));
    rig.speaker.say(STATUS);
    rig.expect_failure(SpeechFault::Died(SpeechDispatcher));
}

#[test]
fn nonsense_from_the_socket_is_a_fault() {
    let scripts: [fn(&str) -> Option<String>; 4] = [
        |_| Some("\n".into()),
        |_| Some("ééé\r\n".into()),
        |_| Some("500 ERR\r\n".into()),
        |_| Some("200".repeat(1400)),
    ];
    for script in scripts {
        let (rig, _server) = serve(Delivery::Interrupt, script);
        rig.expect_failure(SpeechFault::Died(SpeechDispatcher));
    }
}

#[test]
fn a_daemon_without_synthesisers_is_no_engine() {
    let (rig, _server) = serve(Delivery::Interrupt, |request| match request {
        "LIST OUTPUT_MODULES" => Some("250-dummy\r\n250 OK\r\n".into()),
        _ => usual(request),
    });
    rig.expect_failure(SpeechFault::NoEngine);
}

#[test]
fn a_stop_that_is_never_confirmed_means_no_audio() {
    let (rig, server) = serve(Delivery::Interrupt, |request| match request {
        "." => Some(format!("{QUEUED}{BEGAN}")),
        _ => usual(request),
    });
    rig.speaker.say(STATUS);
    while server.requests.recv_timeout(REQUEST_TIMEOUT).unwrap() != "." {}
    rig.speaker.say(STATUS);
    rig.expect_failure(SpeechFault::NoAudio(SpeechDispatcher));
    let requests: Vec<_> = server.requests.try_iter().collect();
    assert_eq!(requests, ["CANCEL self"]);
}
