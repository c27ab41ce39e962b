//! Downloads from a small server on this machine.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;
use std::sync::mpsc::{self, Receiver};

use super::*;

const CONTENTS: &[u8] = b"The quick brown fox jumps over the lazy dog";
const FILES: [ModelFile; 1] = [ModelFile {
    name: "weights",
    bytes: CONTENTS.len() as u64,
    sha256: "d7a8fbb307d7809469ca9abcb0082e4f8d5651e46d3cdb762d02d0bf37c9e592",
}];

#[derive(Clone, Copy, PartialEq)]
enum Answer {
    Right,
    IgnoresRange,
    BreaksOff,
    Stalls,
    Wrong,
    TooMuch,
    NotFound,
    /// A network's sign-in page, with or without its length.
    Portal {
        has_length: bool,
    },
    Redirects,
}

/// Gives these answers in turn, and reports the first byte that each request asked for.
fn serve(answers: &'static [Answer]) -> (Hub, Receiver<usize>) {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = format!("http://{}/", listener.local_addr().unwrap());
    let (sender, starts) = mpsc::channel();
    std::thread::spawn(move || {
        for &answer in answers {
            let mut stream = listener.accept().unwrap().0;
            let lines = BufReader::new(&stream).lines().map(|line| line.unwrap().to_lowercase());
            let request: Vec<_> = lines.take_while(|line| !line.is_empty()).collect();
            assert!(request[0].contains("/maker/name/resolve/abc/weights "));
            let range = request.iter().find_map(|line| line.strip_prefix("range: bytes="));
            let asked = range.map_or(0, |range| range.trim_end_matches('-').parse().unwrap());
            // Not every test asks.
            let _ = sender.send(asked);
            let (start, all) =
                (if answer == Answer::IgnoresRange { 0 } else { asked }, CONTENTS.len());
            let status = match (answer, start) {
                (Answer::NotFound, _) => "404 Not Found".into(),
                (Answer::Redirects, _) => {
                    "302 Found\r\nLocation: /moved/maker/name/resolve/abc/weights".into()
                }
                (Answer::Portal { .. }, _) | (_, 0) => "200 OK".into(),
                _ => format!("206 Partial\r\nContent-Range: bytes {start}-{}/{all}", all - 1),
            };
            let body = match answer {
                Answer::Wrong => CONTENTS[start..].to_ascii_uppercase(),
                Answer::TooMuch => CONTENTS.repeat(1000),
                Answer::Portal { .. } => b"<p>Sign in</p>".into(),
                _ => CONTENTS[start..].to_vec(),
            };
            let sent =
                if matches!(answer, Answer::BreaksOff | Answer::Stalls) { 10 } else { body.len() };
            let length = match answer {
                Answer::Portal { has_length: false } | Answer::TooMuch => String::new(),
                _ => format!("Content-Length: {}\r\n", body.len()),
            };
            let head = format!("HTTP/1.1 {status}\r\nConnection: close\r\n{length}\r\n");
            // The client may hang up first.
            let _ = stream.write_all(&[head.as_bytes(), &body[..sent]].concat());
            if answer == Answer::Stalls {
                let _ = io::Read::read(&mut stream, &mut [0]);
            }
        }
    });
    (direct(&address), starts)
}

fn direct(address: &str) -> Hub {
    let mut hub = Hub::new(Some(address), "maker/name", "abc");
    hub.proxy = None;
    hub
}

fn download(folder: &Path, hub: &Hub) -> Result<(), DownloadFault> {
    let plan = Download::plan(folder, &FILES, true).unwrap();
    plan.run(hub, &Control::default()).map_err(|fault| match fault {
        ListenFault::Download(fault) => fault,
        other => panic!("{other:?}"),
    })
}

#[track_caller]
fn assert_installed(folder: &Path) {
    assert_eq!(fs::read(folder.join("weights")).unwrap(), CONTENTS);
    assert!(!folder.join("weights.part").exists() && !folder.join("weights.new").exists());
    assert_eq!(Download::plan(folder, &FILES, false).unwrap().bytes(), 0);
}

#[test]
fn a_broken_download_goes_on_from_where_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let folder = &folder.path().join("new folder");
    let (hub, starts) = serve(&[Answer::BreaksOff, Answer::BreaksOff, Answer::Right]);
    for done in [10, 20] {
        assert!(matches!(download(folder, &hub), Err(DownloadFault::BrokenOff(_))));
        assert!(!folder.join("weights").exists());
        assert_eq!(Download::plan(folder, &FILES, true).unwrap().bytes_done(), done);
    }
    download(folder, &hub).unwrap();
    assert_eq!(starts.try_iter().collect::<Vec<_>>(), [0, 10, 20]);
    assert_installed(folder);
}

#[test]
fn it_starts_again_if_the_server_cannot_resume_or_the_part_was_wrong() {
    for (part, answers) in [
        (&CONTENTS[..5], &[Answer::IgnoresRange, Answer::Right][..]),
        (b"wrong", &[Answer::Right, Answer::Right]),
        (&[0; 100], &[Answer::Right]),
    ] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join("weights.part"), part).unwrap();
        download(folder.path(), &serve(answers).0).unwrap();
        assert_installed(folder.path());
    }
}

#[test]
fn a_wrong_file_is_never_put_in_place() {
    let folder = tempfile::tempdir().unwrap();
    let (hub, _starts) = serve(&[Answer::Wrong, Answer::TooMuch, Answer::NotFound]);
    for _ in 0..2 {
        assert!(matches!(download(folder.path(), &hub), Err(DownloadFault::WrongFile(_))));
        assert_eq!(length(&folder.path().join("weights.part")), 0);
    }
    assert!(matches!(download(folder.path(), &hub), Err(DownloadFault::Refused(_))));
    assert!(!folder.path().join("weights").exists());
}

#[test]
fn a_reply_that_is_not_the_file_leaves_the_part_as_it_was() {
    const SIZED: Answer = Answer::Portal { has_length: true };
    const UNSIZED: Answer = Answer::Portal { has_length: false };
    let folder = tempfile::tempdir().unwrap();
    let part = folder.path().join("weights.part");
    fs::write(&part, &CONTENTS[..5]).unwrap();
    for answers in [
        &[SIZED; 2][..],
        &[UNSIZED; 2],
        &[Answer::Wrong; 2],
        &[Answer::TooMuch; 2],
        &[Answer::NotFound],
        &[Answer::IgnoresRange, Answer::BreaksOff],
    ] {
        download(folder.path(), &serve(answers).0).unwrap_err();
        assert_eq!(fs::read(&part).unwrap(), &CONTENTS[..5]);
    }
    let (hub, starts) = serve(&[Answer::Redirects, Answer::Right]);
    download(folder.path(), &hub).unwrap();
    assert_eq!(starts.try_iter().collect::<Vec<_>>(), [5, 5]);
    assert_installed(folder.path());
}

#[test]
fn an_address_that_is_not_on_the_web_is_named_as_the_cause() {
    let folder = tempfile::tempdir().unwrap();
    for address in ["two words", "file:///models", "ftp://127.0.0.1:1"] {
        let result = download(folder.path(), &direct(address));
        assert!(matches!(result, Err(DownloadFault::BadAddress)), "{address}: {result:?}");
    }
}

#[test]
fn a_stalled_download_keeps_others_out_and_can_be_stopped() {
    let folder = tempfile::tempdir().unwrap();
    let ((hub, starts), control) = (serve(&[Answer::Stalls]), Control::default());
    std::thread::scope(|scope| {
        let plan = Download::plan(folder.path(), &FILES, true).unwrap();
        let (hub, control) = (&hub, &control);
        let first = scope.spawn(move || plan.run(hub, control));
        starts.recv().unwrap();
        let second = download(folder.path(), hub);
        control.stop();
        assert!(matches!(second, Err(DownloadFault::Busy)));
        assert!(matches!(first.join().unwrap(), Err(ListenFault::Stopped)));
    });
}

#[test]
fn another_file_in_a_folder_of_the_users_own_is_left_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("weights"), "mine").unwrap();
    let plan = Download::plan(folder.path(), &FILES, false);
    assert!(matches!(plan, Err(ListenFault::Download(DownloadFault::InTheWay(_)))));
}

#[test]
fn the_source_is_named_without_its_password() {
    let host = |address| Hub::new(address, "a/b", "c").host();
    assert_eq!(host(Some("https://me:secret@mirror.example:8443/address/")), "mirror.example:8443");
    assert_eq!([host(None), host(Some(""))], ["huggingface.co"; 2]);
}
