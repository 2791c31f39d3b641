//! The outer structure of a PDF file. `pdf_writer::Pdf` would hold the whole file in memory.

use std::mem;

use pdf_writer::{Chunk, Ref};

use crate::render::error::RenderError;

/// The start of the file. The second line tells programs that it is binary.
pub const HEADER: &[u8] = b"%PDF-1.7\n%\x80\x80\x80\x80\n";
/// The table of cross-references has ten figures for an offset.
const LONGEST: u64 = 9_999_999_999;

/// What follows the [`HEADER`] of a file whose objects are written out as they are made.
pub struct PdfFile {
    written: u64,
    pending: Chunk,
    /// Where each object starts, from number 1.
    offsets: Vec<u64>,
}

impl PdfFile {
    pub fn after_header() -> Self {
        Self { written: HEADER.len() as u64, pending: Chunk::new(), offsets: Vec::new() }
    }

    /// The number for an object that is yet to be written.
    pub fn reserve(&mut self) -> Ref {
        self.offsets.push(0);
        Ref::new(self.offsets.len() as i32)
    }

    /// Where to write the object with this number, and no other.
    pub fn object(&mut self, id: Ref) -> &mut Chunk {
        self.offsets[id.get() as usize - 1] = self.written + self.pending.len() as u64;
        &mut self.pending
    }

    /// The objects made since the last call, which the caller writes out.
    pub fn take_pending(&mut self) -> Result<Chunk, RenderError> {
        self.written += self.pending.len() as u64;
        if self.written > LONGEST {
            return Err(RenderError::TooLarge);
        }
        Ok(mem::replace(&mut self.pending, Chunk::new()))
    }

    /// The table of cross-references and the trailer, which end the file once every object is taken.
    pub fn trailer(self, catalog: Ref, info: Ref) -> String {
        let size = self.offsets.len() + 1;
        let mut end = format!("xref\n0 {size}\n0000000000 65535 f\r\n");
        end.extend(self.offsets.iter().map(|offset| format!("{offset:010} 00000 n\r\n")));
        end += &format!("trailer\n<< /Size {size} /Root {} 0 R /Info {} 0 R >>\n", catalog.get(), info.get());
        end + &format!("startxref\n{}\n%%EOF\n", self.written)
    }
}
