//! The game as a whole: which scene shows, where input goes, and what runs in the background.

use std::time::Duration;

use anyhow::Result;
use ratatui::crossterm::event::{Event, KeyCode, KeyEvent, KeyEventKind, MouseButton, MouseEvent, MouseEventKind};
use ratatui::layout::Position;
use sumoku::Limits;
use sumoku::game::{CheckResult, StagedHint};

use super::job::{BUSY_DELAY, BackgroundJob};
use super::keys::{self, Action};
use super::menu::{Choice, Menu, NewGame};
use super::opening;
use super::session::{Overlay, Session};
use super::store::Store;
use super::theme::Theme;

/// How often a running job is asked for its result.
const JOB_INTERVAL: Duration = Duration::from_millis(50);

pub enum Scene {
    Menu(Menu),
    Play(Box<Session>),
}

/// What a job comes back with.
enum JobResult {
    Opened(Result<Box<Session>>),
    Hint(Result<Box<StagedHint>, &'static str>),
    Checked(CheckResult),
}

pub struct App {
    pub scene: Scene,
    pub theme: Theme,
    /// Whether the terminal was too small at the latest drawing.
    pub is_too_small: bool,
    pub has_quit: bool,
    store: Store,
    /// The latest order for a new game, which the menu offers again.
    order: NewGame,
    job: Option<BackgroundJob<JobResult>>,
}

impl App {
    /// Starts at this session, or else at the menu.
    pub fn new(store: Store, theme: Theme, session: Option<Session>) -> Self {
        let order = NewGame::default();
        let scene = session.map_or_else(|| Scene::Menu(Menu::new(&store, order)), |session| playing(Box::new(session)));
        Self { scene, theme, is_too_small: false, has_quit: false, store, order, job: None }
    }

    pub fn busy_with(&self) -> Option<&'static str> {
        self.job.as_ref().map(|job| job.doing)
    }

    /// The seconds on the clock, if one shows.
    pub fn shown_time(&self) -> Option<u64> {
        match &self.scene {
            Scene::Play(session) => Some(session.game.stats.time.as_secs()),
            Scene::Menu(_) => None,
        }
    }

    /// How long the screen stays right without input; `None` for ever.
    pub fn time_to_next_change(&self) -> Option<Duration> {
        match &self.scene {
            _ if self.job.is_some() => Some(JOB_INTERVAL),
            Scene::Play(session) if session.is_running() && !self.is_too_small => {
                Some(Duration::from_secs(session.game.stats.time.as_secs() + 1) - session.game.stats.time)
            }
            _ => None,
        }
    }

    pub fn pass_time(&mut self, time: Duration) {
        match &mut self.scene {
            _ if self.job.is_some() => self.collect(Duration::ZERO),
            Scene::Play(session) if session.is_running() && !self.is_too_small => session.pass_time(time),
            _ => {}
        }
    }

    /// Reacts to an event, and says whether the screen may have changed.
    pub fn handle(&mut self, event: Event) -> bool {
        match event {
            Event::Key(key) if key.kind != KeyEventKind::Release => self.press(key),
            Event::Mouse(mouse) if self.job.is_none() && !self.is_too_small => return self.point(mouse),
            Event::Paste(text) => match &mut self.scene {
                Scene::Menu(menu) => menu.paste(&text),
                Scene::Play(_) => return false,
            },
            Event::Resize(..) => {}
            _ => return false,
        }
        true
    }

    fn press(&mut self, key: KeyEvent) {
        let is_waiting = self.job.is_some() || self.is_too_small;
        match &mut self.scene {
            _ if keys::is_interrupt(key) || is_waiting && key.code == KeyCode::Char('q') => self.has_quit = true,
            _ if is_waiting && key.code == KeyCode::Esc => self.job = None,
            _ if is_waiting => {}
            Scene::Menu(menu) => menu.press(key).into_iter().for_each(|choice| self.choose(choice)),
            Scene::Play(session) => {
                keys::action(key, session.game.puzzle().size()).into_iter().for_each(|action| self.act(action))
            }
        }
    }

    fn point(&mut self, mouse: MouseEvent) -> bool {
        match (&mut self.scene, mouse.kind) {
            (Scene::Menu(menu), MouseEventKind::Down(_)) => {
                menu.click(mouse.row).into_iter().for_each(|choice| self.choose(choice))
            }
            (Scene::Play(session), MouseEventKind::Down(button)) if session.is_running() => {
                let position = Position::new(mouse.column, mouse.row);
                let Some(cell) = session.window.as_ref().and_then(|window| window.cell_at(position)) else {
                    return false;
                };
                session.act(Action::Select(cell));
                if button == MouseButton::Right {
                    session.act(Action::MarkCage);
                }
            }
            (Scene::Play(_), MouseEventKind::ScrollDown) => self.act(Action::Scroll(2)),
            (Scene::Play(_), MouseEventKind::ScrollUp) => self.act(Action::Scroll(-2)),
            _ => return false,
        }
        true
    }

    fn choose(&mut self, choice: Choice) {
        let store = self.store.clone();
        match choice {
            Choice::Continue(saved) => self.open("Opening the game", move |limits| opening::resume(*saved, "", limits)),
            Choice::New(order) => {
                self.order = NewGame { seed: None, ..order };
                self.open("Making a puzzle", move |limits| opening::generate(order, &store, limits));
            }
            Choice::Open(input) => {
                self.open("Opening the puzzle", move |limits| opening::read_typed(&input, &store, limits))
            }
            Choice::Theme => self.theme = self.theme.next(),
            Choice::Quit => self.has_quit = true,
        }
    }

    fn act(&mut self, action: Action) {
        let Scene::Play(session) = &mut self.scene else { return };
        let (puzzle, position) = (session.game.puzzle().clone(), session.game.position());
        match (action, session.overlay) {
            (Action::Quit, _) => self.has_quit = true,
            (Action::Theme, _) => self.theme = self.theme.next(),
            (Action::Menu, _) => self.leave_for_menu(),
            (Action::Dismiss, _) if session.game.is_won() => self.leave_for_menu(),
            _ if session.game.is_won() => {}
            (Action::Confirm | Action::Dismiss | Action::Pause | Action::NotesMode, Some(_))
            | (Action::Keys, Some(Overlay::Keys)) => session.overlay = None,
            (Action::Keys, Some(_)) => session.overlay = Some(Overlay::Keys),
            (_, Some(_)) => {}
            (Action::Hint, None) if session.hint.is_none() => {
                self.start("Looking for a hint", move |limits| {
                    JobResult::Hint(StagedHint::new(&puzzle, &position, limits).map(Box::new))
                });
            }
            (Action::Check, None) => {
                let solutions = session.solutions.clone();
                self.start("Checking", move |limits| {
                    JobResult::Checked(solutions.check(&puzzle, position.digits(), limits))
                });
            }
            (_, None) => session.act(action),
        }
    }

    /// A game that cannot be saved stays open, since leaving would lose it.
    fn leave_for_menu(&mut self) {
        if let Scene::Play(session) = &mut self.scene
            && (session.autosave() || session.game.is_won())
        {
            self.scene = Scene::Menu(Menu::new(&self.store, self.order));
        }
    }

    fn open(&mut self, doing: &'static str, work: impl FnOnce(&Limits) -> Result<Session> + Send + 'static) {
        self.start(doing, |limits| JobResult::Opened(work(limits).map(Box::new)));
    }

    fn start(&mut self, doing: &'static str, work: impl FnOnce(&Limits) -> JobResult + Send + 'static) {
        self.job = Some(BackgroundJob::start(doing, Box::new(work)));
        self.collect(BUSY_DELAY);
    }

    /// Takes the job's result if it comes within `timeout`.
    pub fn collect(&mut self, timeout: Duration) {
        let Some(done) = self.job.as_ref().and_then(|job| job.wait(timeout)) else { return };
        self.job = None;
        match (done, &mut self.scene) {
            (JobResult::Opened(Ok(session)), _) => self.scene = playing(session),
            (JobResult::Opened(Err(error)), Scene::Menu(menu)) => menu.fault = Some(format!("{error:#}")),
            (JobResult::Hint(hint), Scene::Play(session)) => session.show_hint(hint.map(|hint| *hint)),
            (JobResult::Checked(result), Scene::Play(session)) => session.show_check(result),
            // No key changes the scene while a job runs.
            _ => {}
        }
    }
}

/// A game is saved as soon as it shows, so that a generated puzzle is never lost.
fn playing(mut session: Box<Session>) -> Scene {
    session.autosave();
    Scene::Play(session)
}
