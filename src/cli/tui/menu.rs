//! The menu: unfinished games, a new game, or a file.

use ratatui::crossterm::event::{KeyCode, KeyEvent, KeyModifiers};
use sumoku::logic::Band;
use sumoku::{BlockShape, MAX_CAGED_SIZE, MAX_SIZE, PuzzleKind};

use super::store::{Listing, Saved, Store};

const SMALLEST_SIZE: usize = 4;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Item {
    /// A saved game, by its place in the listing.
    Saved(usize),
    Rules,
    Size,
    Band,
    Seed,
    Start,
    File,
}

/// The puzzle that a new game is to have.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct NewGame {
    pub rules: PuzzleKind,
    pub size: usize,
    pub band: Band,
    pub seed: Option<u64>,
}

impl Default for NewGame {
    fn default() -> Self {
        Self { rules: PuzzleKind::Killer, size: 9, band: Band::Easy, seed: None }
    }
}

/// What the player has decided.
pub enum Choice {
    Continue(Box<Saved>),
    New(NewGame),
    Open(String),
    Theme,
    Quit,
}

pub struct Menu {
    pub listing: Listing,
    pub order: NewGame,
    pub file: String,
    pub selected: Item,
    /// Why the latest choice came to nothing.
    pub fault: Option<String>,
    /// Whether the next `d` deletes the selected game.
    pub asks_to_delete: bool,
    /// The screen row on which each item was last drawn.
    pub rows: Vec<(u16, Item)>,
}

impl Menu {
    pub fn new(store: &Store, order: NewGame) -> Self {
        let listing = store.list();
        let selected = if listing.games.is_empty() { Item::Start } else { Item::Saved(0) };
        Self { listing, order, file: String::new(), selected, fault: None, asks_to_delete: false, rows: Vec::new() }
    }

    pub fn press(&mut self, key: KeyEvent) -> Option<Choice> {
        self.fault = None;
        let is_sure = std::mem::take(&mut self.asks_to_delete);
        match (key.code, self.selected) {
            (KeyCode::Char(_), _) if key.modifiers == KeyModifiers::CONTROL => {}
            (KeyCode::Char(typed), Item::File) => self.file.push(typed),
            (KeyCode::Backspace, Item::File) => drop(self.file.pop()),
            (KeyCode::Esc, Item::File) if !self.file.is_empty() => self.file.clear(),
            (KeyCode::Char(typed @ '0'..='9'), Item::Seed) => {
                let longer = format!("{}{typed}", self.order.seed.unwrap_or(0));
                self.order.seed = longer.parse().ok().or(self.order.seed);
            }
            (KeyCode::Backspace, Item::Seed) => {
                self.order.seed = self.order.seed.filter(|&seed| seed > 9).map(|seed| seed / 10)
            }
            (KeyCode::Char('d'), Item::Saved(index)) if is_sure => self.delete(index),
            (KeyCode::Char('d'), Item::Saved(_)) => self.asks_to_delete = true,
            (KeyCode::Up | KeyCode::BackTab | KeyCode::Char('k'), _) => self.step(-1),
            (KeyCode::Down | KeyCode::Tab | KeyCode::Char('j'), _) => self.step(1),
            (KeyCode::Left | KeyCode::Char('h'), _) => self.turn(-1),
            (KeyCode::Right | KeyCode::Char('l' | ' '), _) => self.turn(1),
            (KeyCode::Enter, _) => return self.choice(),
            (KeyCode::Char('t'), _) => return Some(Choice::Theme),
            (KeyCode::Char('q'), _) | (KeyCode::Esc, Item::File) => return Some(Choice::Quit),
            _ => {}
        }
        None
    }

    /// Takes a number as the seed while that is selected, and anything else as a path, a puzzle or a link.
    pub fn paste(&mut self, text: &str) {
        match text.trim().parse() {
            Ok(seed) if self.selected == Item::Seed => self.order.seed = Some(seed),
            _ => {
                self.selected = Item::File;
                // Terminals send a line's end as a carriage return.
                self.file += &text.replace("\r\n", "\n").replace('\r', "\n");
            }
        }
    }

    /// A click starts a new game or selects an item. A second one opens the item or turns it to its next value.
    pub fn click(&mut self, row: u16) -> Option<Choice> {
        let &(_, item) = self.rows.iter().find(|&&(drawn_on, _)| drawn_on == row)?;
        self.asks_to_delete = false;
        match item {
            Item::Start => return Some(Choice::New(self.order)),
            _ if item != self.selected => self.selected = item,
            Item::Saved(_) | Item::File => return self.choice(),
            _ => self.turn(1),
        }
        None
    }

    fn choice(&self) -> Option<Choice> {
        match self.selected {
            Item::Saved(index) => Some(Choice::Continue(Box::new(self.listing.games[index].clone()))),
            Item::File => (!self.file.trim().is_empty()).then(|| Choice::Open(self.file.trim().to_owned())),
            _ => Some(Choice::New(self.order)),
        }
    }

    fn step(&mut self, by: isize) {
        let saved = (0..self.listing.games.len()).map(Item::Saved);
        let items: Vec<Item> =
            saved.chain([Item::Rules, Item::Size, Item::Band, Item::Seed, Item::Start, Item::File]).collect();
        self.selected = neighbour(&items, self.selected, by);
    }

    fn turn(&mut self, by: isize) {
        let order = &mut self.order;
        match self.selected {
            Item::Rules => order.rules = neighbour(PuzzleKind::ALL, order.rules, by),
            Item::Size => order.size = neighbour(&sizes(order.rules), order.size, by),
            Item::Band => order.band = neighbour(Band::ALL, order.band, by),
            _ => {}
        }
        order.size = sizes(order.rules).into_iter().min_by_key(|size| size.abs_diff(order.size)).unwrap_or(order.size);
    }

    fn delete(&mut self, index: usize) {
        if let Err(error) = self.listing.games[index].slot.clear() {
            self.fault = Some(format!("{error:#}"));
            return;
        }
        self.listing.games.remove(index);
        self.selected =
            self.listing.games.len().checked_sub(1).map_or(Item::Start, |last| Item::Saved(index.min(last)));
    }
}

fn sizes(rules: PuzzleKind) -> Vec<usize> {
    let largest = if rules.has_cages() { MAX_CAGED_SIZE } else { MAX_SIZE };
    (SMALLEST_SIZE..=largest).filter(|&size| !rules.has_blocks() || BlockShape::usual(size).is_some()).collect()
}

/// The value that lies `by` places on in a ring.
fn neighbour<T: Copy + PartialEq>(ring: &[T], current: T, by: isize) -> T {
    let place = ring.iter().position(|&value| value == current).unwrap_or(0);
    ring[(place as isize + by).rem_euclid(ring.len() as isize) as usize]
}
