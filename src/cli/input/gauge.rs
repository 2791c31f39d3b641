//! How far through the input a line is, for the progress bar.

use std::io::{self, Read};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

/// How much of a stream has been read. The reader runs ahead of the work, so bytes alone would say too much.
#[derive(Default)]
pub(super) struct Gauge {
    bytes: AtomicU64,
    lines: AtomicU64,
}

impl Gauge {
    /// The same stream, with its bytes and lines counted.
    pub(super) fn attach(self: &Arc<Self>, stream: Box<dyn Read + Send>) -> Box<dyn Read + Send> {
        Box::new(Gauged { stream, gauge: Arc::clone(self) })
    }

    /// About how many bytes lie before a line.
    pub(super) fn bytes_before(&self, line: u64) -> f64 {
        let share = line.saturating_sub(1) as f64 / self.lines.load(Relaxed).max(1) as f64;
        share.min(1.0) * self.bytes.load(Relaxed) as f64
    }
}

struct Gauged {
    stream: Box<dyn Read + Send>,
    gauge: Arc<Gauge>,
}

impl Read for Gauged {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let length = self.stream.read(buffer)?;
        self.gauge.bytes.fetch_add(length as u64, Relaxed);
        self.gauge.lines.fetch_add(memchr::memchr_iter(b'\n', &buffer[..length]).count() as u64, Relaxed);
        Ok(length)
    }
}
