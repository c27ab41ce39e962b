//! `listen install` as a user's surroundings affect it. Resuming is tested in `src/listen/download`.

use std::io::{BufRead, BufReader, Write};
use std::net::TcpListener;

use crate::support::{Home, assert_has, feed};

#[test]
fn the_proxy_is_used_and_its_sign_in_page_erases_nothing() {
    let [hub, proxy] = [(); 2].map(|()| TcpListener::bind("127.0.0.1:0").unwrap());
    let address = |server: &TcpListener| format!("http://{}", server.local_addr().unwrap());
    let home = Home::new();
    home.write("model/model.safetensors.part", "the start");
    let mut command = home.command(&["listen", "install"]);
    command.env("HF_ENDPOINT", address(&hub)).env("ALL_PROXY", address(&proxy));
    command.env_remove("NO_PROXY").env_remove("no_proxy");
    drop(hub);
    std::thread::spawn(move || {
        for mut stream in proxy.incoming().map(Result::unwrap) {
            BufReader::new(&stream).lines().find(|line| line.as_ref().unwrap().is_empty());
            stream.write_all(b"HTTP/1.1 200 OK\r\nContent-Length: 7\r\n\r\nSign in").unwrap();
        }
    });
    let output = feed(command, b"");
    assert_eq!(output.status.code(), Some(1));
    let printed = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
    assert_has(&printed, "is not the model");
    assert_eq!(home.read("model/model.safetensors.part"), "the start");
}
