//! Colours. A coloured theme paints its own background, so it is readable whatever the terminal's is.

use ratatui::style::{Color, Style};
use sumoku::Colour;

use crate::cli::draw::lines::shades;

#[derive(Clone, Copy, Debug, PartialEq, Eq, clap::ValueEnum)]
pub enum Theme {
    Dark,
    Light,
    // Signs and bold text take the place of colours. A doc comment here would make clap's help long.
    Plain,
}

/// Why a stretch of the board stands out. Where several hold, the greatest shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Tint {
    None,
    /// It shares a house with the selected cell.
    Peer,
    /// It has a clue that is not drawn, only listed in the panel.
    Listed,
    /// It is in the selected cell's cage, or on its line.
    Cage,
    /// It is in a cage whose sum is being added up.
    Marked,
    /// The hint is about it.
    Hint,
}

/// What a piece of the screen is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Role {
    Text,
    Faint,
    Heading,
    Key,
    Good,
    Fault,
    CageWall,
    BlockWall,
    Sum,
    Given,
    Entered,
    OwnNote,
    SameDigit,
    Cursor,
}

impl Theme {
    /// `colorfgbg` is the variable by which some terminals tell their colours, as `0;15`.
    pub fn suited_to(wants_color: bool, colorfgbg: Option<&str>) -> Self {
        match colorfgbg.and_then(|colors| colors.rsplit(';').next()) {
            _ if !wants_color => Self::Plain,
            Some("7" | "15") => Self::Light,
            _ => Self::Dark,
        }
    }

    pub fn next(self) -> Self {
        match self {
            Self::Dark => Self::Light,
            Self::Light => Self::Plain,
            Self::Plain => Self::Dark,
        }
    }

    pub fn style(self, role: Role) -> Style {
        let style = Style::new();
        match role {
            Role::Text => self.ink(253, 16),
            Role::Faint if self == Self::Plain => style.dim(),
            Role::Faint => self.ink(250, 240),
            Role::Heading => self.ink(231, 16).bold(),
            Role::Key => self.ink(117, 25).bold(),
            Role::Good => self.ink(120, 28).bold(),
            Role::Fault => self.ink(210, 160).bold(),
            Role::CageWall => self.ink(248, 240),
            Role::BlockWall => self.ink(75, 26),
            Role::Sum => self.ink(222, 94),
            Role::Given if self == Self::Plain => style.bold().underlined(),
            Role::Given => self.ink(231, 16).bold(),
            Role::Entered if self == Self::Plain => style,
            Role::Entered => self.ink(51, 27).bold(),
            Role::OwnNote => self.ink(87, 20),
            Role::SameDigit => self.ground(94, 229),
            Role::Cursor if self == Self::Plain => style.reversed(),
            Role::Cursor => self.ground(21, 221),
        }
    }

    pub fn line(self, colour: Colour) -> Style {
        let (dark, light) = shades(colour);
        self.ink(dark, light).not_dim()
    }

    pub fn tint(self, tint: Tint) -> Style {
        match tint {
            Tint::None => self.ground(233, 231),
            Tint::Peer => self.ground(236, 254),
            Tint::Listed => self.ground(239, 251),
            Tint::Cage => self.ground(23, 153),
            Tint::Marked => self.ground(58, 193),
            Tint::Hint => self.ground(53, 225),
        }
    }

    /// What stands at both ends of a cell in place of a tint.
    pub fn sign(self, tint: Tint) -> Option<char> {
        match tint {
            _ if self != Self::Plain => None,
            Tint::None | Tint::Listed => None,
            Tint::Peer => Some('░'),
            Tint::Cage => Some('▓'),
            Tint::Marked => Some('+'),
            Tint::Hint => Some('?'),
        }
    }

    fn ink(self, dark: u8, light: u8) -> Style {
        self.color(dark, light).map_or(Style::new(), |color| Style::new().fg(color))
    }

    fn ground(self, dark: u8, light: u8) -> Style {
        self.color(dark, light).map_or(Style::new(), |color| Style::new().bg(color))
    }

    /// Only colours from 16 up are used, because terminals let their users redefine the rest.
    fn color(self, dark: u8, light: u8) -> Option<Color> {
        match self {
            Self::Dark => Some(Color::Indexed(dark)),
            Self::Light => Some(Color::Indexed(light)),
            Self::Plain => None,
        }
    }
}
