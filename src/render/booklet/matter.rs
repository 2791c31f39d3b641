//! The pages that an author writes for the front of a book.

use crate::render::text::tidy_prose;

/// A copyright page, and parts such as a preface.
///
/// It is read from plain text. A line that starts with `#` opens a part on a new page, and one with `##` is a heading
/// within it. Blank lines part the paragraphs, and `-` starts an item of a list. What comes before the first part goes
/// on the back of the title page, line for line.
#[derive(Clone, Debug, Default, PartialEq, Eq)]
pub struct FrontMatter {
    pub(super) copyright: Vec<String>,
    pub(super) parts: Vec<Part>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) struct Part {
    pub title: String,
    pub blocks: Vec<Block>,
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub(super) enum Block {
    Heading(String),
    Paragraph(String),
    Item(String),
}

impl FrontMatter {
    /// Any text will do.
    pub fn from_text(text: &str) -> Self {
        let mut matter = Self::default();
        let mut is_in_paragraph = false;
        for line in text.trim().lines().map(tidy_prose) {
            match (line.strip_prefix('#').filter(|title| !title.starts_with('#')), matter.parts.last_mut()) {
                (Some(title), _) => matter.parts.push(Part { title: title.trim().to_owned(), blocks: Vec::new() }),
                (None, Some(part)) => part.add(&line, is_in_paragraph),
                (None, None) => matter.copyright.push(line.clone()),
            }
            is_in_paragraph = !line.is_empty();
        }
        matter
    }
}

impl Part {
    fn add(&mut self, line: &str, is_in_paragraph: bool) {
        let item = line.strip_prefix("- ").or(line.strip_prefix("* "));
        match (self.blocks.last_mut(), item) {
            _ if line.is_empty() => {}
            _ if line.starts_with('#') => {
                self.blocks.push(Block::Heading(line.trim_start_matches(['#', ' ']).to_owned()))
            }
            (_, Some(item)) => self.blocks.push(Block::Item(item.to_owned())),
            (Some(Block::Paragraph(text) | Block::Item(text)), None) if is_in_paragraph => *text += &format!(" {line}"),
            _ => self.blocks.push(Block::Paragraph(line.to_owned())),
        }
    }
}
