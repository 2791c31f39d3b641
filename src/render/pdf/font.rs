//! DejaVu Sans: what it can draw, how wide that is, and the part of it that goes into a file.

use std::collections::BTreeMap;
use std::hash::BuildHasher;
use std::ops::RangeInclusive;

use pdf_writer::types::{CidFontType, FontFlags, SystemInfo, UnicodeCmap};
use pdf_writer::{Filter, Finish, Name, Rect, Ref, Str};
use subsetter::GlyphRemapper;
use ttf_parser::GlyphId;
use unicode_normalization::char::is_combining_mark;

use super::file::PdfFile;
use crate::render::error::RenderError;
use crate::render::shapes::{CAP_HEIGHT, Weight};
use crate::render::text::{Measure, tidy_prose};

/// PDF measures glyphs in thousandths of the font size.
const UNITS: f32 = 1000.0;
const IDENTITY: SystemInfo = SystemInfo { registry: Str(b"Adobe"), ordering: Str(b"Identity"), supplement: 0 };

/// Hebrew, Arabic and their neighbours, and the controls that turn text round. Glyphs are only set left to right.
const RIGHT_TO_LEFT: [RangeInclusive<char>; 6] = [
    '\u{590}'..='\u{8ff}',
    '\u{200f}'..='\u{200f}',
    '\u{202a}'..='\u{202e}',
    '\u{fb1d}'..='\u{fdff}',
    '\u{fe70}'..='\u{fefc}',
    '\u{10800}'..='\u{10fff}',
];

/// Compresses a stream for `FlateDecode`.
pub fn deflate(bytes: &[u8]) -> Vec<u8> {
    miniz_oxide::deflate::compress_to_vec_zlib(bytes, 6)
}

struct FontFace {
    name: &'static str,
    data: &'static [u8],
    tables: ttf_parser::Face<'static>,
    /// The glyphs of ASCII, since searching the tables for each digit would take most of a booklet's time.
    ascii: Vec<Option<GlyphId>>,
}

impl FontFace {
    fn load(name: &'static str, data: &'static [u8]) -> Result<Self, RenderError> {
        let tables = ttf_parser::Face::parse(data, 0).map_err(|error| RenderError::Font(error.to_string()))?;
        let ascii = ('\0'..='~').map(|c| tables.glyph_index(c)).collect();
        Ok(Self { name, data, tables, ascii })
    }

    fn find(&self, c: char) -> Option<GlyphId> {
        self.ascii.get(c as usize).copied().unwrap_or_else(|| self.tables.glyph_index(c))
    }

    fn glyph(&self, c: char) -> Result<u16, RenderError> {
        Ok(self.find(c).ok_or(RenderError::NoGlyph(c))?.0)
    }

    fn advance(&self, glyph: GlyphId) -> f32 {
        self.scaled(self.tables.glyph_hor_advance(glyph).unwrap_or_default())
    }

    /// A length in the font's own units, in [`UNITS`].
    fn scaled(&self, length: impl Into<f32>) -> f32 {
        length.into() * UNITS / f32::from(self.tables.units_per_em())
    }
}

/// The regular and the bold face of the font that a PDF embeds.
pub struct Fonts([FontFace; 2]);

impl Fonts {
    /// Reads the faces, which are part of the program.
    pub fn load() -> Result<Self, RenderError> {
        Ok(Self([
            FontFace::load("DejaVuSans", dejavu::sans::regular())?,
            FontFace::load("DejaVuSans-Bold", dejavu::sans::bold())?,
        ]))
    }

    /// Fails, with the reason, unless the fonts can draw this text as it should look.
    pub fn ensure_drawable(&self, text: &str) -> Result<(), RenderError> {
        for c in tidy_prose(text).chars() {
            if RIGHT_TO_LEFT.iter().any(|range| range.contains(&c)) {
                return Err(RenderError::RightToLeft);
            }
            self.0.iter().try_for_each(|face| face.glyph(c).map(drop))?;
            if is_combining_mark(c) {
                return Err(RenderError::CombiningMark(c));
            }
        }
        Ok(())
    }

    /// An empty subset that will be the object `id`.
    pub(super) fn subset(&self, weight: Weight, id: Ref) -> Subset<'_> {
        Subset { face: &self.0[weight as usize], id, glyphs: GlyphRemapper::new(), meanings: BTreeMap::new() }
    }
}

impl Measure for Fonts {
    fn width(&self, text: &str, weight: Weight) -> f32 {
        let face = &self.0[weight as usize];
        text.chars().filter_map(|c| face.find(c)).map(|glyph| face.advance(glyph)).sum::<f32>() / UNITS
    }
}

/// The glyphs of a face that a file has used so far.
pub(super) struct Subset<'a> {
    face: &'a FontFace,
    id: Ref,
    glyphs: GlyphRemapper,
    /// The character behind each code, so that text can be searched and copied.
    meanings: BTreeMap<u16, char>,
}

impl Subset<'_> {
    pub fn id(&self) -> Ref {
        self.id
    }

    /// What pages call the font.
    pub fn name(&self) -> Name<'static> {
        Name(self.face.name.as_bytes())
    }

    /// The two-byte codes that show this text.
    pub fn encode(&mut self, text: &str) -> Result<Vec<u8>, RenderError> {
        let mut codes = Vec::new();
        for c in text.chars() {
            let code = self.glyphs.remap(self.face.glyph(c)?);
            self.meanings.insert(code, c);
            codes.extend(code.to_be_bytes());
        }
        Ok(codes)
    }

    /// Writes the font's objects.
    pub fn embed(self, pdf: &mut PdfFile) -> Result<(), RenderError> {
        let [descendant, descriptor, to_unicode, file] = [(); 4].map(|()| pdf.reserve());
        let tagged_name = format!("{}+{}", self.tag(), self.face.name);
        let name = Name(tagged_name.as_bytes());
        pdf.object(self.id)
            .type0_font(self.id)
            .base_font(name)
            .encoding_predefined(Name(b"Identity-H"))
            .descendant_font(descendant)
            .to_unicode(to_unicode);

        let mut font = pdf.object(descendant).cid_font(descendant);
        font.subtype(CidFontType::Type2).base_font(name).system_info(IDENTITY).font_descriptor(descriptor);
        font.cid_to_gid_map_predefined(Name(b"Identity"));
        font.widths().consecutive(0, self.glyphs.remapped_gids().map(|glyph| self.face.advance(GlyphId(glyph))));
        font.finish();

        let (tables, scaled) = (&self.face.tables, |length: i16| self.face.scaled(length));
        let bounds = tables.global_bounding_box();
        pdf.object(descriptor)
            .font_descriptor(descriptor)
            .name(name)
            .flags(FontFlags::SYMBOLIC)
            .bbox(Rect::new(scaled(bounds.x_min), scaled(bounds.y_min), scaled(bounds.x_max), scaled(bounds.y_max)))
            .italic_angle(0.0)
            .ascent(scaled(tables.ascender()))
            .descent(scaled(tables.descender()))
            .cap_height(CAP_HEIGHT * UNITS)
            .stem_v(95.0)
            .font_file2(file);

        let mut meanings = UnicodeCmap::new(Name(b"Custom"), IDENTITY);
        self.meanings.iter().for_each(|(&code, &c)| meanings.pair(code, c));
        pdf.object(to_unicode).cmap(to_unicode, &meanings.finish());

        let data =
            subsetter::subset(self.face.data, 0, &self.glyphs).map_err(|error| RenderError::Font(error.to_string()))?;
        let length = data.len() as i32;
        pdf.object(file).stream(file, &deflate(&data)).filter(Filter::FlateDecode).pair(Name(b"Length1"), length);
        Ok(())
    }

    /// Six capitals that tell this subset from others of the same face, as when booklets are merged.
    fn tag(&self) -> String {
        let hash = rustc_hash::FxBuildHasher.hash_one(&self.meanings);
        hash.to_le_bytes()[..6].iter().map(|byte| char::from(b'A' + byte % 26)).collect()
    }
}
