//! Recording from the server's default source.

use std::io::{self, ErrorKind};
use std::time::Duration;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, Command, CreateRecordStreamReply, Prop, Props, ProtocolError, PulseError,
    RecordStreamParams, SampleFormat, SampleSpec,
};

use super::connection::{Connection, Packet, has_no_server};
use crate::audio::alsa;
use crate::audio::source::{RATE, Source, from_bytes};
use crate::message::listen::MicrophoneFault;

/// The server is asked to send 20 milliseconds at a time.
const FRAGMENT_BYTES: u32 = 2 * RATE / 50;

fn stream() -> RecordStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Spoken commands");
    RecordStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::S16Le, channels: 1, sample_rate: RATE },
        channel_map: ChannelMap::mono(),
        buffer_attr: BufferAttr { fragment_size: FRAGMENT_BYTES, ..BufferAttr::default() },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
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

pub fn record() -> Result<Box<dyn Source>, MicrophoneFault> {
    let mut connection = match Connection::open() {
        Err(error) if has_no_server(&error) => return alsa::record(),
        opened => opened.map_err(fault)?,
    };
    let create = Command::CreateRecordStream(stream());
    connection.ask::<CreateRecordStreamReply>(&create).map_err(fault)?;
    Ok(Box::new(connection))
}

impl Source for Connection {
    fn read(&mut self, wait: Duration) -> Result<Vec<f32>, MicrophoneFault> {
        match self.receive(wait).map_err(fault)? {
            Some(Packet::Samples(bytes)) => Ok(from_bytes(&bytes)),
            Some(Packet::Command(command)) => match *command {
                Command::RecordStreamKilled(_) => Err(MicrophoneFault::Lost),
                _ => Ok(Vec::new()),
            },
            None => Ok(Vec::new()),
        }
    }
}
