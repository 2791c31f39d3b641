//! What each key does during play. Commands are small letters, which leaves the capitals for the digits above 9.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use sumoku::{Cell, Digit};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Action {
    /// Moves the selection by rows and columns.
    Step(isize, isize),
    Select(Cell),
    Digit(Digit),
    Erase,
    NotesMode,
    AutoNotes,
    ClearNotes,
    Undo,
    Redo,
    SetMark,
    ReturnToMark,
    MarkCage,
    /// Picks a later or an earlier one of the selected cage's combinations.
    PickCombination(isize),
    CrossOut,
    Dismiss,
    /// Leaves the pause or the list of keys, or applies the hint. Many press Enter after a digit, which ends any hint.
    Confirm,
    Check,
    Hint,
    /// Scrolls the side panel by lines.
    Scroll(i16),
    Pause,
    Keys,
    Theme,
    Menu,
    Quit,
}

/// The list that `?` shows.
pub const KEYS: [(&str, &str); 20] = [
    ("arrows hjkl", "move, or click a cell"),
    ("1-9  A-P", "enter a digit; capital A is 10"),
    ("x 0 Del", "erase the digit, then the notes"),
    ("n Space", "notes mode on or off"),
    ("a  w", "auto-notes on or off; wipe all notes"),
    ("≠369", "in a cell: notes of all digits but these"),
    ("u  r", "undo, redo"),
    ("m", "mark this position, before a guess"),
    ("b", "go back to the mark"),
    ("s", "add this cage to a total, or drop it"),
    ("Tab  -", "pick a cage's combination; cross it out"),
    ("i  Enter", "hint, and again for more; apply it"),
    ("c", "check against the solution"),
    ("Esc", "put away the hint, then the total"),
    ("PgUp PgDn", "scroll the side panel"),
    ("p", "pause"),
    ("t", "theme: dark, light, plain"),
    ("o", "save and open the menu"),
    ("q", "save and quit"),
    ("?", "this list"),
];

pub fn is_interrupt(key: KeyEvent) -> bool {
    key.code == KeyCode::Char('c') && key.modifiers.contains(KeyModifiers::CONTROL)
}

/// What a key means on a grid of this size.
pub fn action(key: KeyEvent, size: usize) -> Option<Action> {
    let is_control = key.modifiers.contains(KeyModifiers::CONTROL);
    Some(match key.code {
        KeyCode::Char('z') if is_control => Action::Undo,
        KeyCode::Char('y' | 'r') if is_control => Action::Redo,
        KeyCode::Char('h') if is_control => Action::Erase,
        KeyCode::Char(_) if is_control => return None,
        KeyCode::Char(c @ '1'..='9') => Action::Digit(c as u8 - b'0'),
        KeyCode::Char(c @ 'A'..='P') if size > 9 => Action::Digit(c as u8 - b'A' + 10),
        KeyCode::Char(c) => command(c.to_ascii_lowercase())?,
        KeyCode::Left => Action::Step(0, -1),
        KeyCode::Down => Action::Step(1, 0),
        KeyCode::Up => Action::Step(-1, 0),
        KeyCode::Right => Action::Step(0, 1),
        KeyCode::Backspace | KeyCode::Delete => Action::Erase,
        KeyCode::Tab => Action::PickCombination(1),
        KeyCode::BackTab => Action::PickCombination(-1),
        KeyCode::Esc => Action::Dismiss,
        KeyCode::Enter => Action::Confirm,
        KeyCode::PageUp => Action::Scroll(-8),
        KeyCode::PageDown => Action::Scroll(8),
        _ => return None,
    })
}

fn command(key: char) -> Option<Action> {
    Some(match key {
        'h' => Action::Step(0, -1),
        'j' => Action::Step(1, 0),
        'k' => Action::Step(-1, 0),
        'l' => Action::Step(0, 1),
        'x' | '0' | '.' => Action::Erase,
        'n' | ' ' => Action::NotesMode,
        'a' => Action::AutoNotes,
        'w' => Action::ClearNotes,
        'u' => Action::Undo,
        'r' => Action::Redo,
        'm' => Action::SetMark,
        'b' => Action::ReturnToMark,
        's' => Action::MarkCage,
        '-' => Action::CrossOut,
        'c' => Action::Check,
        'i' => Action::Hint,
        'p' => Action::Pause,
        '?' => Action::Keys,
        't' => Action::Theme,
        'o' => Action::Menu,
        'q' => Action::Quit,
        _ => return None,
    })
}
