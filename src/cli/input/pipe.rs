//! Input that arrives when its writer pleases: a pipe or a keyboard.

use std::io::{self, Cursor, ErrorKind, Read};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::{Duration, Instant};

use sumoku::format::Silence;

use crate::cli::interrupt;

/// After this long without a byte, a program on the other end is taken to be waiting for its answer.
const IDLE_TIME: Duration = Duration::from_millis(500);
/// A blank line all but ends a record, so the wait after one is short, and holds on a keyboard too.
const IDLE_TIME_AFTER_BLANK_LINE: Duration = Duration::from_millis(100);
/// How often a waiting reader looks at the clock and for Ctrl-C.
const TICK: Duration = Duration::from_millis(25);
const PIECE_SIZE: usize = 1 << 16;
const PIECES_AHEAD: usize = 4;

/// A stream that reports [`Silence`]. No portable read has a timeout, so a thread does the waiting.
pub(super) struct Pipe {
    pieces: Receiver<io::Result<Vec<u8>>>,
    piece: Cursor<Vec<u8>>,
    is_keyboard: bool,
    /// How many line ends have come since the last visible byte, up to two.
    line_ends: usize,
}

impl Pipe {
    pub(super) fn new(mut stream: Box<dyn Read + Send>, is_keyboard: bool) -> io::Result<Self> {
        let (sender, pieces) = mpsc::sync_channel(PIECES_AHEAD);
        thread::Builder::new().spawn(move || {
            let mut buffer = vec![0; PIECE_SIZE];
            loop {
                let piece = match stream.read(&mut buffer) {
                    Ok(0) => break,
                    Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                    read => read.map(|length| buffer[..length].to_vec()),
                };
                if sender.send(piece).is_err() {
                    break;
                }
            }
        })?;
        Ok(Self { pieces, piece: Cursor::default(), is_keyboard, line_ends: 0 })
    }

    /// The next piece, which is empty at the end.
    fn wait(&self) -> io::Result<Vec<u8>> {
        let started = Instant::now();
        let idle_time = if self.line_ends == 2 {
            Some(IDLE_TIME_AFTER_BLANK_LINE)
        } else {
            (!self.is_keyboard).then_some(IDLE_TIME)
        };
        loop {
            match self.pieces.recv_timeout(TICK) {
                Ok(piece) => return piece,
                Err(RecvTimeoutError::Disconnected) => return Ok(Vec::new()),
                Err(_) if interrupt::is_requested() => return Err(io::Error::other("interrupted")),
                Err(_) if idle_time.is_some_and(|time| started.elapsed() >= time) => return Err(Silence.into()),
                Err(_) => {}
            }
        }
    }
}

impl Read for Pipe {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.piece.position() == self.piece.get_ref().len() as u64 {
            let piece = self.wait()?;
            // UTF-16 has a zero byte in each of these characters.
            let tail = piece.iter().rev().take_while(|byte| byte.is_ascii_whitespace() || **byte == 0);
            let before = if tail.clone().count() == piece.len() { self.line_ends } else { 0 };
            self.line_ends = (before + tail.filter(|&&byte| byte == b'\n').count()).min(2);
            self.piece = Cursor::new(piece);
        }
        self.piece.read(buffer)
    }
}
