//! Playing one sound through the server.

use std::io;

use pulseaudio::protocol::stream::{BufferAttr, StreamFlags};
use pulseaudio::protocol::{
    ChannelMap, Command, CreatePlaybackStreamReply, PlaybackStreamParams, Prop, Props,
    SampleFormat, SampleSpec,
};

use super::connection::{Connection, Packet, has_no_server};
use crate::audio::alsa;
use crate::audio::playback::{self, Playback, TICK};

const RATE: u32 = 48_000;
const FRAME_BYTES: u32 = 4;
/// The delay that the server is asked to keep to: 40 milliseconds.
const LATENCY_FRAMES: u32 = RATE / 25;
const PACKET_FRAMES: usize = 4096;

fn stream() -> PlaybackStreamParams {
    let mut props = Props::new();
    props.set(Prop::MediaName, c"Game sounds");
    PlaybackStreamParams {
        sample_spec: SampleSpec { format: SampleFormat::S16Le, channels: 2, sample_rate: RATE },
        channel_map: ChannelMap::stereo(),
        buffer_attr: BufferAttr {
            target_length: LATENCY_FRAMES * FRAME_BYTES,
            ..BufferAttr::default()
        },
        flags: StreamFlags { adjust_latency: true, ..StreamFlags::default() },
        props,
        ..PlaybackStreamParams::default()
    }
}

/// The server holds 4 megabytes for a stream, which is 21 seconds and more than any sound. So all
/// is sent at once, and a busy solver cannot starve the stream.
pub fn play(playback: &Playback) -> io::Result<()> {
    let mut connection = match Connection::open() {
        Err(error) if has_no_server(&error) => return alsa::play(playback),
        opened => opened?,
    };
    let opened: CreatePlaybackStreamReply =
        connection.ask(&Command::CreatePlaybackStream(stream()))?;
    let mut frames = playback.frames(RATE);
    playback.wait(|| {
        let samples = playback::bytes(frames.by_ref().take(PACKET_FRAMES));
        if !samples.is_empty() {
            connection.send_samples(opened.channel, &samples)?;
        }
        Ok(samples.is_empty())
    })?;
    connection.send(&Command::DrainPlaybackStream(opened.channel))?;
    playback.wait(|| {
        let Some(Packet::Command(command)) = connection.receive(TICK)? else { return Ok(false) };
        match *command {
            Command::Reply => Ok(true),
            Command::Error(_) | Command::PlaybackStreamKilled(_) => {
                Err(io::ErrorKind::ConnectionAborted.into())
            }
            _ => Ok(false),
        }
    })
}
