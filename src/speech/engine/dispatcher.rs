//! speech-dispatcher, over its socket.

use std::thread;
use std::time::Duration;

use super::address::Address;
use super::ssip::{REQUEST_TIMEOUT, SsipConnection};
use super::{
    Engine, EngineError, UtteranceEvent, UtteranceNumber, names_language, names_voice, scale_rate,
    scale_volume,
};
use crate::machine::clock;
use crate::speech::{EngineKind, ListedVoice, SpeechFault, Voice};

/// For a daemon that was just started to open its socket.
const START_TIMEOUT: Duration = Duration::from_secs(4);
/// For a daemon that may still be loading its synthesisers to answer.
const HANDSHAKE_TIMEOUT: Duration = Duration::from_secs(5);
/// espeak-ng alone has 13,000 voices, which take over a second to list.
const VOICE_LIST_TIMEOUT: Duration = Duration::from_secs(10);

pub(in crate::speech) struct Dispatcher {
    address: Address,
    connection: SsipConnection,
    /// The rate in the user's own speech-dispatcher settings.
    usual_rate: i8,
    /// The volume in those settings, once it has been replaced.
    usual_volume: Option<i8>,
    has_default_voice: bool,
}

impl Dispatcher {
    pub fn connect_or_start(address: Address) -> Result<Self, SpeechFault> {
        let mut deadline = None;
        loop {
            if let Ok(connection) = SsipConnection::open(&address) {
                return Self::handshake(address, connection);
            }
            // Try again even if the start was refused: another program may have just started a
            // daemon.
            let deadline = *deadline.get_or_insert_with(|| {
                let wait = address.start_daemon().then_some(START_TIMEOUT);
                clock::now() + wait.unwrap_or(Duration::from_millis(10))
            });
            if clock::now() > deadline {
                return Err(SpeechFault::NoEngine);
            }
            thread::sleep(Duration::from_millis(20));
        }
    }

    fn handshake(address: Address, connection: SsipConnection) -> Result<Self, SpeechFault> {
        let mut dispatcher = Self {
            address,
            connection,
            usual_rate: 0,
            usual_volume: None,
            has_default_voice: true,
        };
        match dispatcher.identify_client().and_then(|()| dispatcher.has_synthesiser()) {
            Ok(true) => Ok(dispatcher),
            Ok(false) => Err(SpeechFault::NoEngine),
            Err(engine_error) => Err(engine_error.fault(EngineKind::SpeechDispatcher)),
        }
    }

    fn identify_client(&mut self) -> Result<(), EngineError> {
        let connection = &mut self.connection;
        connection.ask("SET self CLIENT_NAME user:nimvox:main", HANDSHAKE_TIMEOUT)?;
        // A higher priority would cut a screen reader off in mid-sentence.
        connection.command("SET self PRIORITY text")?;
        connection.command("SET self NOTIFICATION all on")?;
        self.usual_rate = connection.ask("GET RATE", REQUEST_TIMEOUT)?.value().unwrap_or(0);
        Ok(())
    }

    /// With only its dummy module, the daemon answers every text with a recorded apology.
    fn has_synthesiser(&mut self) -> Result<bool, EngineError> {
        let modules = self.connection.command("LIST OUTPUT_MODULES")?.data;
        if modules.iter().any(|module| module != "dummy") {
            return Ok(true);
        }
        // The list leaves out a module that is named `generic`.
        Ok(self.connection.ask("GET OUTPUT_MODULE", REQUEST_TIMEOUT)?.data == ["generic"])
    }
}

impl Engine for Dispatcher {
    fn kind(&self) -> EngineKind {
        EngineKind::SpeechDispatcher
    }

    fn voices(&mut self) -> Result<Vec<ListedVoice>, EngineError> {
        let listing = self.connection.ask("LIST SYNTHESIS_VOICES", VOICE_LIST_TIMEOUT)?;
        let voices = listing.data.iter().filter_map(|line| {
            let mut fields = line.split('\t');
            Some(ListedVoice { name: fields.next()?.into(), language: fields.next()?.into() })
        });
        Ok(voices.collect())
    }

    fn use_default_voice(&mut self) -> Result<(), EngineError> {
        // The protocol has no way to unset a voice, but a new connection starts without one.
        if !self.has_default_voice {
            self.connection = SsipConnection::open(&self.address).map_err(|_| EngineError::Died)?;
            self.identify_client()?;
            self.has_default_voice = true;
        }
        Ok(())
    }

    fn use_english(&mut self) -> Result<(), EngineError> {
        if !self.connection.speaks_english()? {
            self.has_default_voice = false;
            self.connection.ask("SET self LANGUAGE en", REQUEST_TIMEOUT)?;
        }
        Ok(())
    }

    fn use_voice(&mut self, wanted: &str) -> Result<bool, EngineError> {
        // The daemon accepts any name, so only its list can tell. That also keeps line breaks in
        // `wanted` from reaching the socket.
        let voices = self.voices()?;
        let named = voices.iter().find(|voice| names_voice(wanted, &voice.name));
        let request = if let Some(voice) = named {
            format!("SET self SYNTHESIS_VOICE {}", voice.name)
        } else if voices.iter().any(|voice| names_language(wanted, &voice.language)) {
            format!("SET self LANGUAGE {}", wanted.replace('_', "-"))
        } else {
            return Ok(false);
        };
        self.has_default_voice = false;
        Ok(self.connection.ask(&request, REQUEST_TIMEOUT)?.is_ok())
    }

    fn set_levels(&mut self, voice: &Voice) -> Result<(), EngineError> {
        let rate = scale_rate(voice.rate, -100.0, self.usual_rate.into(), 100.0) as i8;
        self.connection.command(&format!("SET self RATE {rate}"))?;
        if voice.volume.is_some() && self.usual_volume.is_none() {
            self.usual_volume = self.connection.ask("GET VOLUME", REQUEST_TIMEOUT)?.value();
        }
        let chosen = voice.volume.map(|volume| scale_volume(volume, -100.0, 100.0) as i8);
        if let Some(volume) = chosen.or_else(|| self.usual_volume.take()) {
            self.connection.command(&format!("SET self VOLUME {volume}"))?;
        }
        Ok(())
    }

    fn speak(&mut self, text: &str) -> Result<UtteranceNumber, EngineError> {
        self.connection.command("SPEAK")?;
        // The protocol doubles a dot that starts a line.
        let escape = if text.starts_with('.') { "." } else { "" };
        let queued = self.connection.command(&format!("{escape}{text}\r\n."))?;
        queued.value().ok_or(EngineError::Died)
    }

    fn stop(&mut self) -> Result<(), EngineError> {
        self.connection.command("CANCEL self").map(drop)
    }

    fn events(&mut self) -> Result<Vec<UtteranceEvent>, EngineError> {
        self.connection.events()
    }
}
