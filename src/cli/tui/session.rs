//! One sitting at a game: the selection, the modes, the messages, and what each action does.

use std::time::Duration;

use anyhow::{Result, bail};
use itertools::Itertools;
use sumoku::diagnose::{DiagnoseOptions, diagnose_with};
use sumoku::game::{CheckResult, Combination, Game, Refusal, SOLVER_TIMEOUT, Solutions, StagedHint};
use sumoku::render::{Clues, Surface};
use sumoku::{Cell, Digit, DigitSet, Limits, Position, Strategy};

use super::keys::Action;
use super::layout::Window;
use super::store::SaveSlot;
use super::theme::Role;
use crate::cli::style::counted;

/// The most playing time that a killed process can lose.
const CLOCK_SAVE_INTERVAL: Duration = Duration::from_secs(5);

/// What hides the board and stops the clock.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Overlay {
    Pause,
    Keys,
}

/// A puzzle that cannot be played, with the diagnosis of why.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Unsolvable(String);

pub struct Session {
    pub game: Game,
    pub clues: Clues,
    pub solutions: Solutions,
    pub cursor: Cell,
    pub notes_mode: bool,
    /// The combination of the selected cage that a key would cross out.
    pub picked: Option<DigitSet>,
    pub overlay: Option<Overlay>,
    pub hint: Option<StagedHint>,
    /// The digits that the latest check found wrong.
    pub wrong: Vec<(Cell, Digit)>,
    pub panel_scroll: usize,
    /// Where the board was last drawn.
    pub window: Option<Window>,
    message: Option<(Role, String)>,
    slot: SaveSlot,
    save_error: Option<String>,
    /// The clock at the latest save.
    saved_at: Duration,
}

impl Session {
    /// Solves the puzzle first, and fails with [`Unsolvable`] if it has no solution.
    pub fn open(game: Game, slot: SaveSlot, greeting: &str, limits: &Limits) -> Result<Self> {
        let Some(solutions) = Solutions::of(game.puzzle(), limits) else {
            let diagnosis = diagnose_with(
                game.puzzle(),
                DiagnoseOptions::default(),
                &mut *Strategy::Auto.solver(),
                &limits.clone().with_timeout(SOLVER_TIMEOUT),
            );
            bail!(Unsolvable(diagnosis.to_string().trim_end().to_owned()));
        };
        let (role, caveat) = match solutions {
            Solutions::One(_) => (Role::Text, ""),
            Solutions::Several => (Role::Sum, "This puzzle has several solutions: any of them wins. "),
            Solutions::Unknown => (Role::Sum, "The solver ran out of time: there may be no solution, or several. "),
        };
        let high_digits = if game.puzzle().size() > 9 { " Capital letters are the digits from 10." } else { "" };
        let first_blank = game.puzzle().geometry().cells().find(|&cell| game.digits().get(cell).is_none());
        Ok(Self {
            cursor: game.latest_cell().or(first_blank).unwrap_or(Cell::new(0, 0)),
            saved_at: game.stats.time,
            clues: Clues::new(game.puzzle(), Surface::Terminal),
            game,
            solutions,
            notes_mode: false,
            picked: None,
            overlay: None,
            hint: None,
            wrong: Vec::new(),
            panel_scroll: 0,
            window: None,
            message: Some((role, format!("{caveat}{greeting}{high_digits}"))),
            slot,
            save_error: None,
        })
    }

    /// What the message line says.
    pub fn status(&self) -> (Role, String) {
        let collisions = self.game.analysis().collisions();
        let nearest = collisions.iter().find(|collision| collision.cells.contains(&self.cursor)).or(collisions.first());
        match (&self.save_error, &self.message, nearest, &self.hint) {
            (Some(fault), ..) => (Role::Fault, fault.clone()),
            _ if self.game.is_won() => (Role::Good, "Every digit is in its place. Well done!".to_owned()),
            (_, Some(message), ..) => message.clone(),
            (.., Some(hint)) => {
                let more = if hint.has_more() { "i tells more; " } else { "" };
                (Role::Text, format!("{more}Enter applies the hint; Esc puts it away."))
            }
            (.., Some(collision), _) => (Role::Fault, format!("Collision: {}.", collision.text)),
            _ if self.notes_mode => (Role::Faint, "Notes mode: digits are pencilled in. Press n to leave.".to_owned()),
            _ => (Role::Text, String::new()),
        }
    }

    pub fn is_running(&self) -> bool {
        self.overlay.is_none() && !self.game.is_won()
    }

    pub fn pass_time(&mut self, time: Duration) {
        self.game.stats.time += time;
        if self.game.stats.time >= self.saved_at + CLOCK_SAVE_INTERVAL {
            self.autosave();
        }
    }

    /// Saves the game, or deletes the save once it is won.
    pub fn save(&mut self) -> Result<()> {
        self.saved_at = self.game.stats.time;
        if self.game.is_won() { self.slot.clear() } else { self.slot.save(&self.game) }
    }

    /// Saves, and says whether that worked. If not, the player is told and play goes on.
    pub fn autosave(&mut self) -> bool {
        self.save_error = self.save().err().map(|error| format!("Not saved: {error:#}"));
        self.save_error.is_none()
    }

    pub fn act(&mut self, action: Action) {
        self.message = None;
        let before = self.game.clone();
        if let Err(refusal) = self.change(action) {
            self.show(Role::Fault, format!("{refusal}."));
        }
        if self.game.position() != before.position() {
            self.hint = None;
        }
        if self.game != before {
            self.autosave();
        }
    }

    fn change(&mut self, action: Action) -> Result<(), Refusal> {
        let size = self.game.puzzle().size() as isize;
        let wrap = |lane: usize, step: isize| (lane as isize + step).rem_euclid(size) as usize;
        match action {
            Action::Step(down, right) => {
                self.select(Cell::new(wrap(self.cursor.row, down), wrap(self.cursor.column, right)))
            }
            Action::Select(cell) => self.select(cell),
            Action::Digit(digit) if self.notes_mode => self.game.toggle_note(self.cursor, digit)?,
            Action::Digit(digit) => self.game.enter(self.cursor, digit)?,
            Action::Erase => self.game.erase(self.cursor)?,
            Action::NotesMode => self.notes_mode = !self.notes_mode,
            Action::AutoNotes => {
                self.game.auto_notes = !self.game.auto_notes;
                let state = if self.game.auto_notes { "on; in notes mode a digit strikes one out" } else { "off" };
                self.show(Role::Text, format!("Auto-notes are {state}. Your own notes stay."));
            }
            Action::ClearNotes => {
                self.game.clear_notes()?;
                self.show(Role::Text, "All notes are wiped. u brings back your own, and a the auto-notes.");
            }
            Action::Undo => self.step_through_history(Game::undo, "There is nothing to undo."),
            Action::Redo => self.step_through_history(Game::redo, "There is nothing to redo."),
            Action::SetMark => {
                self.game.set_mark();
                self.show(Role::Text, "Position marked. Try your guess; b comes back here.");
            }
            Action::ReturnToMark => match self.game.return_to_mark() {
                Some(moves) => {
                    self.show(Role::Text, format!("Back at the mark, {} away.", counted(moves as u64, "move", "moves")))
                }
                None => self.show(Role::Text, "There is no mark yet: m sets one."),
            },
            Action::MarkCage => self.mark_cage(),
            Action::PickCombination(step) => self.pick_combination(step),
            Action::CrossOut => self.cross_out()?,
            Action::Dismiss if self.hint.is_some() => self.hint = None,
            Action::Dismiss => self.game.unmark_cages(),
            Action::Hint => self.continue_hint()?,
            Action::Confirm => self.apply_hint()?,
            Action::Scroll(lines) => self.panel_scroll = self.panel_scroll.saturating_add_signed(lines.into()),
            Action::Pause => self.overlay = Some(Overlay::Pause),
            Action::Keys => self.overlay = Some(Overlay::Keys),
            // These reach beyond the board, so the app does them.
            Action::Check | Action::Theme | Action::Menu | Action::Quit => {}
        }
        Ok(())
    }

    fn show(&mut self, role: Role, text: impl Into<String>) {
        self.message = Some((role, text.into()));
    }

    fn select(&mut self, cell: Cell) {
        if self.game.puzzle().cage_of(cell) != self.game.puzzle().cage_of(self.cursor) {
            self.picked = None;
        }
        self.cursor = cell;
        if self.hint.is_none() {
            self.panel_scroll = 0;
        }
    }

    fn step_through_history(&mut self, step: fn(&mut Game) -> Option<Cell>, at_the_end: &str) {
        match step(&mut self.game) {
            Some(cell) => self.select(cell),
            None => self.show(Role::Text, at_the_end),
        }
    }

    fn mark_cage(&mut self) {
        let puzzle = self.game.puzzle();
        match puzzle.cage_of(self.cursor).filter(|&cage| puzzle.cages()[cage].sum().is_some()) {
            Some(cage) => self.game.toggle_cage(cage),
            None => self.show(Role::Text, format!("{} is in no cage with a sum.", self.cursor)),
        }
    }

    /// The selected cage, its combinations, and which of them is picked.
    fn combinations(&self) -> Option<(usize, Vec<Combination>, Option<usize>)> {
        let cage = self.game.puzzle().cage_of(self.cursor)?;
        let combinations = self.game.combinations(cage);
        let picked = combinations.iter().position(|combination| Some(combination.digits) == self.picked);
        let has_blanks = combinations.first().is_some_and(|first| !first.digits.is_empty());
        has_blanks.then_some((cage, combinations, picked))
    }

    fn pick_combination(&mut self, step: isize) {
        let Some((_, combinations, picked)) = self.combinations() else {
            return self.show(Role::Text, format!("{} is in no cage with combinations.", self.cursor));
        };
        let next = picked.map_or(step.min(0), |picked| picked as isize + step);
        self.picked = Some(combinations[next.rem_euclid(combinations.len() as isize) as usize].digits);
        self.show(Role::Text, "- crosses out the combination in brackets, or brings it back.");
    }

    /// With no combination picked, it picks the first.
    fn cross_out(&mut self) -> Result<(), Refusal> {
        match self.combinations() {
            Some((cage, combinations, Some(picked))) => {
                self.game.toggle_combination(cage, combinations[picked].digits)?
            }
            _ => self.pick_combination(1),
        }
        Ok(())
    }

    pub fn show_hint(&mut self, hint: Result<StagedHint, &'static str>) {
        (self.message, self.panel_scroll) = (None, 0);
        match hint {
            Ok(hint) => {
                self.hint = Some(hint);
                self.game.stats.hints = self.game.stats.hints.saturating_add(1);
                self.autosave();
            }
            Err(reason) => self.show(Role::Fault, reason),
        }
    }

    fn continue_hint(&mut self) -> Result<(), Refusal> {
        self.panel_scroll = 0;
        let Some(hint) = self.hint.as_mut().filter(|hint| hint.has_more()) else { return self.apply_hint() };
        hint.tell_more();
        Ok(())
    }

    fn apply_hint(&mut self) -> Result<(), Refusal> {
        let Some(hint) = self.hint.take() else { return Ok(()) };
        let before = self.game.position();
        self.game.go_to(&hint.outcome)?;
        let state = |position: &Position, cell| (position.digits().get(cell), position.marks(cell));
        let changed =
            self.game.puzzle().geometry().cells().filter(|&cell| state(&before, cell) != state(&hint.outcome, cell));
        let changed = changed.collect_vec();
        self.select(changed.first().copied().unwrap_or(self.cursor));
        self.show(Role::Text, format!("The hint changed {}; u takes that back.", changed.iter().join(", ")));
        Ok(())
    }

    pub fn show_check(&mut self, result: CheckResult) {
        self.game.stats.checks = self.game.stats.checks.saturating_add(1);
        self.autosave();
        match result {
            CheckResult::Right => self.show(Role::Good, "So far, so good: no digit is wrong."),
            CheckResult::Wrong(cells) => {
                self.wrong = self.game.digits().filled().filter(|(cell, _)| cells.contains(cell)).collect();
                let count = counted(cells.len() as u64, "digit is", "digits are");
                self.show(Role::Fault, format!("{count} wrong: {}.", cells.iter().join(", ")));
            }
            CheckResult::DeadEnd => self.show(Role::Fault, "No solution has all these digits."),
            CheckResult::Unknown => self.show(Role::Fault, "The solver ran out of time before it could tell."),
        }
    }
}
