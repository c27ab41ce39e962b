//! One web request, through the system's proxy and with the certificates that it trusts.

use std::io::{ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, SyncSender};
use std::time::Duration;

use ureq::http::{Response, StatusCode};
use ureq::tls::{RootCerts, TlsConfig};
use ureq::{Agent, Body, Error, Proxy};

use crate::listen::ModelFile;
use crate::message::listen::DownloadFault;

const HUGGING_FACE: &str = "https://huggingface.co";

/// Where the files come from.
#[derive(Clone)]
pub struct Hub {
    address: String,
    /// The way from the hub to the files.
    path: String,
    pub(super) proxy: Option<Proxy>,
}

type Received = Result<Vec<u8>, DownloadFault>;

impl Hub {
    /// The hub is Hugging Face, unless another is named.
    pub fn new(hub: Option<&str>, model: &str, revision: &str) -> Self {
        let hub = hub.map(|hub| hub.trim().trim_end_matches('/')).filter(|hub| !hub.is_empty());
        let path = format!("{model}/resolve/{revision}");
        Self { address: hub.unwrap_or(HUGGING_FACE).into(), path, proxy: Proxy::try_from_env() }
    }

    /// Without any password that the address holds.
    pub fn host(&self) -> String {
        let rest = self.address.split_once("://").map_or(&*self.address, |(_, rest)| rest);
        let authority = rest.split('/').next().unwrap_or(rest);
        authority.rsplit('@').next().unwrap_or(authority).into()
    }

    /// The file from byte `start` on, in pieces. They are read on another thread, so that the caller
    /// can stop waiting for a silent server.
    pub(super) fn fetch(&self, file: &ModelFile, start: u64) -> Receiver<Received> {
        let (hub, name, bytes) = (self.clone(), file.name, file.bytes);
        let (sender, pieces) = mpsc::sync_channel(16);
        std::thread::spawn(move || {
            let sent = hub.request(name, start).and_then(|reply| {
                if !is_rest_of_file(&reply, start, bytes) {
                    return Err(DownloadFault::WrongFile(hub.host()));
                }
                // One byte too many is enough to fail the checksum.
                let body = reply.into_body().into_reader().take(bytes + 1 - start);
                send_all(body, &sender).or(Err(DownloadFault::BrokenOff(hub.host())))
            });
            sent.or_else(|fault| sender.send(Err(fault)))
        });
        pieces
    }

    fn request(&self, name: &str, start: u64) -> Result<Response<Body>, DownloadFault> {
        let agent: Agent = Agent::config_builder()
            .proxy(self.proxy.clone())
            .tls_config(tls())
            .timeout_connect(Some(Duration::from_secs(20)))
            .timeout_per_read(Some(Duration::from_secs(60)))
            .build()
            .into();
        let mut request = agent.get(format!("{}/{}/{name}", self.address, self.path));
        if start > 0 {
            request = request.header("Range", format!("bytes={start}-"));
        }
        request.call().map_err(|error| match error {
            Error::Http(_) | Error::BadUri(_) => DownloadFault::BadAddress,
            Error::StatusCode(_) | Error::TooManyRedirects => DownloadFault::Refused(self.host()),
            #[cfg(target_os = "linux")]
            Error::Rustls(_) => DownloadFault::Untrusted(self.host()),
            #[cfg(not(target_os = "linux"))]
            Error::NativeTls(_) => DownloadFault::Untrusted(self.host()),
            // This is how rustls reports a failed handshake.
            Error::Io(error) if error.kind() == ErrorKind::InvalidData => {
                DownloadFault::Untrusted(self.host())
            }
            _ => DownloadFault::Unreachable(self.host()),
        })
    }
}

/// Windows and macOS have TLS of their own. On Linux that would be OpenSSL, whose headers the build
/// would then need.
fn tls() -> TlsConfig {
    let config = TlsConfig::builder().root_certs(RootCerts::PlatformVerifier);
    #[cfg(target_os = "linux")]
    #[allow(deprecated, reason = "its successor, aws-lc, is a large C library")]
    let config =
        config.unversioned_rustls_crypto_provider(rustls::crypto::ring::default_provider().into());
    #[cfg(not(target_os = "linux"))]
    let config = config.provider(ureq::tls::TlsProvider::NativeTls);
    config.build()
}

/// Do the headers fit a file of this many bytes, from `start` to its end?
fn is_rest_of_file(reply: &Response<Body>, start: u64, bytes: u64) -> bool {
    if reply.status() == StatusCode::PARTIAL_CONTENT {
        let wanted = format!("bytes {start}-{}/{bytes}", bytes - 1);
        reply.headers().get("Content-Range").is_some_and(|range| *range == wanted)
    } else {
        start == 0 && reply.body().content_length().is_none_or(|length| length == bytes)
    }
}

fn send_all(mut body: impl Read, sender: &SyncSender<Received>) -> std::io::Result<()> {
    let mut buffer = vec![0; 1 << 16];
    loop {
        let length = body.read(&mut buffer)?;
        if length == 0 || sender.send(Ok(buffer[..length].into())).is_err() {
            return Ok(());
        }
    }
}
