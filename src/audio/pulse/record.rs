//! Recording from the server's default source, or the one in `PULSE_SOURCE`.

use std::env;
use std::ffi::CString;
use std::io::{self, ErrorKind};
use std::os::unix::ffi::OsStringExt;
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, Command, CreateRecordStreamReply, GetSinkInfo, GetSourceInfo, Prop, Props,
    ProtocolError, PulseError, RecordStreamParams, SampleFormat, SampleSpec, ServerInfo, SinkFlags,
    SinkInfo, SourceInfo,
};

use super::connection::{Connection, Packet, has_no_server};
use crate::audio::alsa;
use crate::audio::source::{RATE, Source, from_bytes};
use crate::message::listen::MicrophoneFault;

/// The server is asked to send 20 milliseconds at a time.
const FRAGMENT_BYTES: u32 = 2 * RATE / 50;

fn stream(source: CString) -> RecordStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Spoken commands");
    RecordStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::S16Le, channels: 1, sample_rate: RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { fragment_size: FRAGMENT_BYTES, ..BufferAttr::default() },
        source_name: Some(source),
        // When a microphone is unplugged, the server would move its stream to the speakers' monitor.
        flags: StreamFlags { adjust_latency: true, no_move: true, ..StreamFlags::default() },
        props,
        ..RecordStreamParams::default()
    }
}

fn fault(error: io::Error) -> MicrophoneFault {
    match (error.get_ref().and_then(|inner| inner.downcast_ref()), error.kind()) {
        (Some(ProtocolError::ServerError(PulseError::AccessDenied)), _)
        | (_, ErrorKind::PermissionDenied) => MicrophoneFault::Denied,
        (Some(ProtocolError::ServerError(_)), _) => MicrophoneFault::Missing,
        (_, ErrorKind::WouldBlock | ErrorKind::TimedOut) => MicrophoneFault::ServerFrozen,
        _ => MicrophoneFault::NoServer,
    }
}

/// With no microphone, a server makes the speakers' monitor its default, and does not tell that from
/// a choice. Any other monitor, such as that of a virtual microphone, was chosen.
fn hears_speakers(connection: &mut Connection, source: &SourceInfo) -> io::Result<bool> {
    let index @ Some(_) = source.monitor_of_sink_index else { return Ok(false) };
    let sink: SinkInfo =
        connection.ask(&Command::GetSinkInfo(GetSinkInfo { index, name: None }))?;
    let server: ServerInfo = connection.ask(&Command::GetServerInfo)?;
    Ok(sink.flags.contains(SinkFlags::HARDWARE) || server.default_sink_name == Some(sink.name))
}

fn source_name(connection: &mut Connection) -> Result<CString, MicrophoneFault> {
    let chosen = env::var_os("PULSE_SOURCE").filter(|name| !name.is_empty());
    let chosen = chosen.and_then(|name| CString::new(name.into_vec()).ok());
    let name = chosen.clone().or_else(|| Some(c"@DEFAULT_SOURCE@".into()));
    let question = Command::GetSourceInfo(GetSourceInfo { index: None, name });
    let source: SourceInfo = connection.ask(&question).map_err(fault)?;
    if chosen.is_none() && hears_speakers(connection, &source).map_err(fault)? {
        return Err(MicrophoneFault::OnlySpeakers);
    }
    Ok(source.name)
}

pub fn record() -> Result<Box<dyn Source>, MicrophoneFault> {
    let mut connection = match Connection::open() {
        Err(error) if has_no_server(&error) => return alsa::record(),
        opened => opened.map_err(fault)?,
    };
    let create = Command::CreateRecordStream(stream(source_name(&mut connection)?));
    connection.ask::<CreateRecordStreamReply>(&create).map_err(fault)?;
    Ok(Box::new(connection))
}

impl Source for Connection {
    fn read(&mut self, wait: Duration) -> Result<Vec<f32>, MicrophoneFault> {
        match self.receive(wait).map_err(fault)? {
            Some(Packet::Samples(bytes)) => Ok(from_bytes(&bytes)),
            Some(Packet::Command(command)) => match *command {
                Command::RecordStreamKilled(_) | Command::RecordStreamMoved(_) => {
                    Err(MicrophoneFault::Lost)
                }
                _ => Ok(Vec::new()),
            },
            None => Ok(Vec::new()),
        }
    }
}
