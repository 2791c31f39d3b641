//! A booklet as a PDF file, with its fonts embedded.

mod file;
mod font;

use pdf_writer::types::{LineCapStyle, LineJoinStyle, PageLayout};
use pdf_writer::writers::{Catalog, DocumentInfo};
use pdf_writer::{Content, Filter, Finish, Rect, Str, TextStr};

use self::file::{HEADER, PdfFile};
pub use self::font::Fonts;
use self::font::{Subset, deflate};
use super::booklet::{Design, Proof, typeset};
use super::collection::{Collection, Summary};
use super::error::RenderError;
use super::shapes::{Anchor, Ink, Page, Shape, Weight};
use super::text::{Measure, tidy};

/// Hands the bytes of the file to `out`, a page at a time.
pub fn write<E: From<RenderError>>(
    design: &Design,
    collection: &mut Collection,
    puzzles: Vec<Summary>,
    fonts: &Fonts,
    out: &mut dyn FnMut(&[u8]) -> Result<(), E>,
) -> Result<Proof, E> {
    out(HEADER)?;
    let mut pdf = PdfFile::after_header();
    let [catalog, tree, info] = [(); 3].map(|()| pdf.reserve());
    let mut subsets = [Weight::Regular, Weight::Bold].map(|weight| fonts.subset(weight, pdf.reserve()));
    let mut pages = Vec::new();
    let proof = typeset(design, collection, puzzles, fonts, &mut |page| {
        let (id, contents) = (pdf.reserve(), pdf.reserve());
        let stream = deflate(&paint(&page, fonts, &mut subsets)?);
        pdf.object(contents).stream(contents, &stream).filter(Filter::FlateDecode);
        let mut entry = pdf.object(id).page(id);
        entry.parent(tree).media_box(Rect::new(0.0, 0.0, page.width, page.height)).contents(contents);
        entry.resources().fonts().pairs(subsets.iter().map(|subset| (subset.name(), subset.id())));
        entry.finish();
        pages.push(id);
        out(pdf.take_pending()?.as_bytes())
    })?;
    for subset in subsets {
        subset.embed(&mut pdf)?;
    }
    pdf.object(tree).pages(tree).count(pages.len() as i32).kids(pages);
    let layout = if design.is_book { PageLayout::TwoPageRight } else { PageLayout::SinglePage };
    pdf.object(catalog).indirect(catalog).start::<Catalog>().pages(tree).page_layout(layout);
    describe(design, pdf.object(info).indirect(info).start());
    out(pdf.take_pending()?.as_bytes())?;
    out(pdf.trailer(catalog, info).as_bytes())?;
    Ok(proof)
}

fn describe(design: &Design, mut info: DocumentInfo) {
    info.producer(TextStr(concat!("sumoku ", env!("CARGO_PKG_VERSION"))));
    if let Some(title) = &design.title {
        info.title(TextStr(&tidy(title)));
    }
    if let Some(author) = &design.author {
        info.author(TextStr(&tidy(author)));
    }
}

/// The page's content stream. PDF measures upwards from the foot of the page.
fn paint(page: &Page, fonts: &Fonts, subsets: &mut [Subset; 2]) -> Result<Vec<u8>, RenderError> {
    let mut content = Content::new();
    content.set_line_join(LineJoinStyle::RoundJoin);
    let mut current = None;
    let mut dip = |content: &mut Content, ink| {
        if current.replace(ink) != Some(ink) {
            set_ink(content, ink);
        }
    };
    for shape in &page.shapes {
        match *shape {
            Shape::Square { corner, side, ink } => {
                dip(&mut content, ink);
                content.rect(corner.x, page.height - corner.y - side, side, side).fill_nonzero();
            }
            Shape::Line { from, to, pen } => {
                dip(&mut content, pen.ink);
                content.set_line_width(pen.width).set_dash_pattern(pen.dash, 0.0);
                content.move_to(from.x, page.height - from.y).line_to(to.x, page.height - to.y).stroke();
            }
            Shape::Stroke { ref points, width, ink } => {
                dip(&mut content, ink);
                content.set_line_width(width).set_dash_pattern(None, 0.0).set_line_cap(LineCapStyle::RoundCap);
                for (index, point) in points.iter().enumerate() {
                    let extend = if index == 0 { Content::move_to } else { Content::line_to };
                    extend(&mut content, point.x, page.height - point.y);
                }
                content.stroke().set_line_cap(LineCapStyle::ButtCap);
            }
            Shape::Text { at, ref text, lettering } => {
                let width = fonts.width(text, lettering.weight) * lettering.size;
                let left = match lettering.anchor {
                    Anchor::Start => at.x,
                    Anchor::Middle => at.x - width / 2.0,
                    Anchor::End => at.x - width,
                };
                let subset = &mut subsets[lettering.weight as usize];
                dip(&mut content, lettering.ink);
                content.begin_text().set_font(subset.name(), lettering.size);
                content.next_line(left, page.height - at.y).show(Str(&subset.encode(text)?)).end_text();
            }
        }
    }
    Ok(content.finish().into_vec())
}

/// A grey is given as such, so that a press prints it in black ink alone.
fn set_ink(content: &mut Content, Ink(levels): Ink) {
    let [red, green, blue] = levels.map(|level| f32::from(level) / 255.0);
    if levels == [levels[0]; 3] {
        content.set_fill_gray(red).set_stroke_gray(red);
    } else {
        content.set_fill_rgb(red, green, blue).set_stroke_rgb(red, green, blue);
    }
}
