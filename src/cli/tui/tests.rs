use std::fs;
use std::time::Duration;

use itertools::Itertools;
use ratatui::Terminal;
use ratatui::backend::TestBackend;
use ratatui::buffer::Buffer;
use ratatui::crossterm::event::{Event, KeyCode, KeyModifiers, MouseButton, MouseEvent, MouseEventKind};
use ratatui::style::Color;
use sumoku::game::StagedHint;
use sumoku::{Cage, Constraint, Geometry, Grid, Limits, Puzzle, Rule};

use super::app::Scene;
use super::games::{SAVE_VERSION_1, SMALL_SOLUTION, at, small_killer};
use super::opening::{self, Start};
use super::store::Store;
use super::store::tests::Saves;
use super::{App, Theme, view};

/// A player at a test terminal, with a folder of saves. In keys, `\n` is Enter and `\x1b` is Esc.
struct Player {
    app: App,
    folder: Saves,
    size: (u16, u16),
}

impl Player {
    fn at_menu(files: &[(&str, &str)]) -> Self {
        let folder = Saves::with_files(files);
        Self { app: App::new(folder.store(), Theme::Plain, None), folder, size: (80, 24) }
    }

    fn of(puzzle: Puzzle) -> Self {
        let mut player = Self::at_menu(&[]);
        player.relaunch(puzzle, Start::WhereLeft);
        player
    }

    fn store(&self) -> Store {
        self.folder.store()
    }

    /// Drops the app with no chance to save, as a kill would.
    fn relaunch(&mut self, puzzle: Puzzle, start: Start) {
        let session = opening::start(puzzle, start, "", &self.store(), &Limits::default()).unwrap();
        self.app = App::new(self.store(), Theme::Plain, Some(session));
    }

    fn press(&mut self, keys: &str) -> &mut Self {
        for key in keys.chars() {
            let code = match key {
                '\n' => KeyCode::Enter,
                '\t' => KeyCode::Tab,
                '\x1b' => KeyCode::Esc,
                _ => KeyCode::Char(key),
            };
            self.app.handle(Event::Key(code.into()));
            self.app.collect(Duration::MAX);
        }
        self
    }

    /// Clicks where this text first shows.
    fn click(&mut self, text: &str, button: MouseButton) -> &mut Self {
        let screen = self.screen();
        let (row, line) = screen.lines().find_position(|line| line.contains(text)).unwrap();
        let column = line[..line.find(text).unwrap()].chars().count();
        let (kind, modifiers) = (MouseEventKind::Down(button), KeyModifiers::NONE);
        self.app.handle(Event::Mouse(MouseEvent { kind, column: column as u16, row: row as u16, modifiers }));
        self.app.collect(Duration::MAX);
        self
    }

    fn buffer(&mut self) -> Buffer {
        let mut terminal = Terminal::new(TestBackend::new(self.size.0, self.size.1)).unwrap();
        terminal.draw(|frame| view::draw(&mut self.app, frame)).unwrap().buffer.clone()
    }

    fn screen(&mut self) -> String {
        let buffer = self.buffer();
        let line = |row: ratatui::layout::Rect| row.positions().map(|place| buffer[place].symbol()).collect::<String>();
        buffer.area.rows().map(|row| line(row).trim_end().to_owned()).join("\n")
    }

    #[track_caller]
    fn sees(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(screen.contains(text), "{text:?} is not in\n{screen}");
        self
    }

    #[track_caller]
    fn does_not_see(&mut self, text: &str) -> &mut Self {
        let screen = self.screen();
        assert!(!screen.contains(text), "{text:?} is in\n{screen}");
        self
    }
}

/// A puzzle that is solved at once at any size: a cyclic Latin square with a blank first row.
fn nearly_solved(size: usize, cages: Vec<Cage>) -> Puzzle {
    let digit = |index: usize| if index < size { 0 } else { ((index / size + index) % size + 1) as u8 };
    let givens = Grid::from_digits((0..size * size).map(digit).collect()).unwrap();
    Puzzle::new(Geometry::latin(size).unwrap(), givens, cages).unwrap()
}

#[test]
fn a_9x9_killer_fits_80x24() {
    let mut player = Player::at_menu(&[("old.json", SAVE_VERSION_1)]);
    assert_eq!(player.press("\n").screen() + "\n", include_str!("../../../tests/fixtures/screen-80x24.txt"));
}

#[test]
fn a_large_terminal_shows_every_note_in_its_place() {
    let mut player = Player::of(nearly_solved(9, vec![]));
    player.press("n123456789").sees("┃ 1-9 │").press("7").sees("┃1-689│").press("3").sees("┃ ≠37 │").press("37");
    player.size = (120, 40);
    player.sees("┃ 1 2 3 │").sees("┃ 4 5 6 │").press("8").sees("┃ 7   9 │").sees("Notes mode");
    player.press("w").does_not_see("4 5 6").press("u").sees("┃ 7   9 │");
}

#[test]
fn every_size_draws_in_every_terminal() {
    for size in [1, 2, 5, 9, 12, 16, 25] {
        let cages = if size <= 16 { vec![Cage::new([at(1, 1)], Some(1))] } else { vec![] };
        let mut player = Player::of(nearly_solved(size, cages));
        player.press("as");
        for terminal in [(0, 0), (1, 1), (51, 30), (52, 16), (80, 24), (61, 50), (200, 17), (170, 90)] {
            player.size = terminal;
            let is_too_small = terminal.0 < 52;
            assert_eq!(player.screen().contains("q quit "), !is_too_small, "{size} at {terminal:?}");
        }
    }
}

#[test]
fn a_small_terminal_says_so_and_stops_the_game() {
    let mut player = Player::of(small_killer());
    player.size = (40, 10);
    player.sees("too small").press("2").app.pass_time(Duration::from_secs(9));
    player.size = (80, 24);
    player.sees("0/15  0:00");
}

#[test]
fn a_large_grid_scrolls_and_takes_capitals_as_digits() {
    let mut player = Player::of(nearly_solved(25, vec![]));
    player.sees("▼").sees("▶").does_not_see("◀").press("hP").sees("r1c25 is P").sees("◀").does_not_see("▶");
    player.press("k").sees("r25c25 is given as O").sees("▲");
    Player::of(small_killer()).press("L").sees("r1c3");
}

#[test]
fn collisions_show_at_once_and_mistakes_on_request() {
    let mut player = Player::of(small_killer());
    player
        .press("1")
        .sees("!1!")
        .sees("Collision: row 1 has 1 twice")
        .press("3")
        .sees("3!")
        .press("x")
        .does_not_see("!");
    player.press("jjl3").does_not_see("×").press("c").sees("×3×").sees("1 digit is wrong: r3c3.");
    player.press("4").does_not_see("×").press("kkhh2").sees("r1c1 is a given");
}

#[test]
fn the_panel_lists_combinations_and_totals() {
    let mut player = Player::of(small_killer());
    player.press("j").sees("Cage 5 in 2 cells").sees("14   23").press("4").sees("1 left in 1 cell").does_not_see("23");
    player.press("sls").sees("Total 9 in 4 cells").press("\n").sees("9 = 10 - 1").press("\x1b").does_not_see("Total");
}

#[test]
fn a_hint_grows_with_each_press_and_counts_once() {
    let mut player = Player::of(small_killer());
    player.press("i").sees("Hint 1 of 4").press("iii").sees("Hint 4 of 4").sees("0/15");
    player.press("i").does_not_see("Hint").sees("The hint changed").sees("1/15");
    assert_eq!(player.store().list().games[0].game.stats.hints, 1);
    player.press("i\n").sees("The hint changed").does_not_see(" 1/15");
}

#[test]
fn the_board_draws_signs_and_the_panel_lists_lines() {
    let constraints = vec![
        Constraint::new(Rule::GREATER, [at(1, 2), at(1, 1)]),
        Constraint::new(Rule::DIFFERENCE, [at(1, 3), at(2, 3)]),
        Constraint::new(Rule::THERMO, [at(1, 3), at(1, 4)]),
    ];
    let mut player = Player::of(nearly_solved(4, vec![]).with_constraints(constraints).unwrap());
    player.sees("<").sees("─○─").sees("│a").sees("a The thermometer from r1c3 rises");
    player.does_not_see("▓").press("ll").sees("╪════  ▓┃");
}

#[test]
fn a_long_hint_fits_80x24() {
    let puzzle = include_str!("../../../puzzles/graded-killer.jsonl").lines().nth(8).unwrap();
    let mut player = Player::of(puzzle.parse().unwrap());
    player.press("ai");
    let Scene::Play(session) = &mut player.app.scene else { panic!("no game is open") };
    let (game, reason) = (&session.game, "r1c1, ".repeat(87) + "end");
    session.hint = StagedHint::from_solution(game.puzzle(), &game.position(), &reason, &Limits::default()).ok();
    player.sees("Hint 1 of 2").sees("end.").sees("r1c1.").sees("Enter applies");
}

#[test]
fn a_pause_hides_the_board_and_stops_the_clock() {
    let mut player = Player::of(small_killer());
    player.app.pass_time(Duration::from_millis(61_250));
    assert_eq!(player.app.time_to_next_change(), Some(Duration::from_millis(750)));
    player.press("p2").sees("Paused").does_not_see("┃").app.pass_time(Duration::from_secs(30));
    assert_eq!(player.app.time_to_next_change(), None);
    player.press("p").sees("0/15  1:01").press("?").sees("go back to the mark");
}

#[test]
fn a_kill_loses_no_move_and_a_new_start_keeps_the_old_game() {
    let mut player = Player::of(small_killer());
    player.app.pass_time(Duration::from_secs(3));
    player.press("2ln34");
    player.relaunch(small_killer(), Start::WhereLeft);
    player.sees("1/15  0:03").sees("3 4").press("uuu").sees("0/15").press("r");
    player.relaunch(small_killer(), Start::Afresh);
    player.press("o").sees("0/15").sees("1/15").press("dd").sees("/15");
    assert_eq!(player.store().list().games.len(), 1);
}

#[test]
fn winning_shows_the_tally_and_clears_the_save() {
    let mut player = Player::of(small_killer());
    player.app.pass_time(Duration::from_secs(75));
    let rows = SMALL_SOLUTION.chars().chunks(4).into_iter().map(|mut row| row.join("l")).join("lj");
    player.press("ih").press(&rows).sees("Solved!").sees("Time    1:15").sees("Hints   1").press("u").sees("15/15");
    player.press("\n").sees("Solved!").press("o").sees("New game").does_not_see("Continue");
}

#[test]
fn a_click_selects_a_cell() {
    let mut player = Player::of(small_killer());
    player.click("7━", MouseButton::Left).sees("r3c3").click("7━", MouseButton::Right).sees("Total 7 in 2 cells");
    let drift = MouseEvent { kind: MouseEventKind::Moved, column: 9, row: 9, modifiers: KeyModifiers::NONE };
    assert!(!player.app.handle(Event::Mouse(drift)), "a moving mouse must not cause drawing");
}

#[test]
fn the_mouse_starts_a_game() {
    let mut player = Player::at_menu(&[]);
    player.click("killer", MouseButton::Left).click("killer", MouseButton::Left).sees("◀ latin ▶");
    player.click("Seed", MouseButton::Left).press("7").click("Start", MouseButton::Left).sees("9x9: easy, seed 7");
}

#[test]
fn a_paste_is_a_puzzle_in_the_menu_and_no_move_on_the_board() {
    let mut player = Player::at_menu(&[]);
    player.app.handle(Event::Paste("1234\r3412\r2143\r4...\r".to_owned()));
    player.press("\n").sees("Sudoku 4x4").app.handle(Event::Paste("3q".to_owned()));
    assert!(!player.sees("0/3").app.has_quit);
}

#[test]
fn the_plain_theme_has_no_colour_and_the_others_leave_none_to_the_terminal() {
    let mut player = Player::of(small_killer());
    assert!(player.press("1i").buffer().content.iter().all(|cell| (cell.fg, cell.bg) == (Color::Reset, Color::Reset)));
    for _ in 0..2 {
        assert!(
            player.press("t").buffer().content.iter().all(|cell| cell.fg != Color::Reset && cell.bg != Color::Reset)
        );
    }
    assert_eq!(Theme::suited_to(false, Some("0;15")), Theme::Plain);
    assert_eq!(Theme::suited_to(true, Some("0;default;15")), Theme::Light);
}

#[test]
fn the_menu_makes_a_game_to_order() {
    Player::at_menu(&[]).press("kkkkhjhhjj42\n").sees("Sudoku 6x6: easy, seed 42");
}

#[test]
fn the_menu_reports_what_it_cannot_open() {
    let mut player = Player::at_menu(&[("bad.json", "{"), ("none.txt", "11..............")]);
    let path = player.folder.path().join("none.txt");
    player.sees("Kept but not loaded").press("j").press(path.to_str().unwrap()).press("\n").sees("twice");
    player.press("\x1b1...............\n").sees("several solutions");
}

#[test]
fn a_failed_save_is_shown_and_play_goes_on() {
    let mut player = Player::of(small_killer());
    fs::remove_dir_all(player.folder.path()).unwrap();
    fs::write(player.folder.path(), "a file in the folder's place").unwrap();
    player.press("2o").sees("Not saved").sees("1/15");
    fs::remove_file(player.folder.path()).unwrap();
    player.press("l3").does_not_see("Not saved");
}

#[test]
fn a_label_cannot_control_the_terminal() {
    Player::of(small_killer().with_label(Some("a\x1b[2Jb".into()))).sees("a\u{fffd}[2Jb");
}

#[test]
fn a_combination_is_crossed_out_and_stays_so_in_the_save() {
    let puzzle: Puzzle = include_str!("../../../tests/fixtures/newspaper.killer").parse().unwrap();
    let mut player = Player::of(puzzle.clone());
    player.press("\t\t").sees("39  [48]  57").press("-").sees("[48×]");
    player.relaunch(puzzle, Start::WhereLeft);
    player.sees("39   48×  57").press("u").sees("39   48   57");
}

#[test]
fn a_thermometer_and_an_arrow_are_drawn() {
    let text = "....\n....\n....\n....\nthermo: r1c1 r1c2 r2c2\narrow: r4c1 r4c2 r3c3";
    Player::of(text.parse().unwrap()).sees("◖·◗══╪═══╗").sees("╫").sees("(·)══╪═══•").sees("◥");
}
