//! Layouts that could pass for another puzzle are read as meant, or refused for their true cause.

use sumoku::Puzzle;
use sumoku::format::Format;

use crate::samples::{LINE, MAP, SUMS, classic, rows, small_killer};
use crate::{assert_error, error, puzzles, read};

const GIVENS: &str = "- 3 - -\n- - - -\n- - - -\n- - - -\n";
const REGIONS: &str = "1 1 1 2\n3 1 2 2\n3 4 2 4\n3 3 4 4\n";

/// A 4x4 KenKen whose cages are those of [`MAP`].
fn kenken() -> Vec<Puzzle> {
    puzzles(format!("{MAP}a=2/ b=12x c=5+ d=3- e=6x f=3/ g=7+ h=2/"))
}

fn labelled(text: &str) -> Vec<Puzzle> {
    read(text.as_bytes()).into_iter().map(|record| record.unwrap().into_puzzle()).collect()
}

#[test]
fn givens_above_a_map_of_regions_are_a_jigsaw() {
    let jigsaw = puzzles(format!("{GIVENS}regions:\n{REGIONS}"));
    assert!(jigsaw[0].has_regions());
    for (size, gap) in [("", ""), ("4 4\n", ""), ("4\n", "\n")] {
        let text = format!("{size}{GIVENS}{gap}{REGIONS}");
        assert_eq!(puzzles(&text), jigsaw, "{text}");
        assert_eq!(puzzles(text.repeat(2)), [&jigsaw[..]; 2].concat(), "{text}");
    }
    assert!(error(&format!("{GIVENS}{}", REGIONS.replace("3 4 2", "3 3 2"))).cause().contains("region"));
}

#[test]
fn a_grid_above_another_or_its_solution_is_no_jigsaw() {
    let grid = rows("", "0", " ", "");
    assert_eq!(puzzles(grid.repeat(2)), [classic(), classic()]);
    assert_eq!(puzzles(format!("{GIVENS}1 3 2 4\n2 4 1 3\n3 1 4 2\n4 2 3 1\n")).len(), 2);
}

#[test]
fn clues_above_a_map_of_cages_are_a_killer_or_a_kenken() {
    let cages = "1 1 2 2\n3 4 4 5\n3 6 6 5\n7 7 8 8\n";
    assert_eq!(puzzles(format!("4 4\n2/ . 12* .\n5+ 3- . 6*\n. 3/ . .\n7+ . 2/ .\n{cages}")), kenken());
    let killer = format!("4 4\n3 - 7 -\n5 5 - 5\n- 5 - -\n7 - 3 -\n{cages}");
    assert_eq!(puzzles(killer.repeat(2)), [small_killer(), small_killer()]);
}

#[test]
fn a_colon_is_division_and_another_operator_is_named() {
    assert_eq!(puzzles(format!("{MAP}a=2: b=12x c=5+ d=3- e=6x f=3: g=7+ h=2:")), kenken());
    assert_eq!(puzzles("size: 4\n2:: r1c1 r1c2"), puzzles("size: 4\n2/: r1c1 r1c2"));
    assert_error(&format!("{MAP}a=2^ b=12x c=5+ d=3- e=6x f=3/ g=7+ h=2/"), 5, "^", "operator");
}

#[test]
fn a_keen_id_is_a_kenken() {
    let id = "4:a3_a4_7a_,d2m12a5s3m6d3a7d2";
    assert_eq!(puzzles(id), kenken());
    assert_eq!(puzzles(format!("https://www.chiark.greenend.org.uk/~sgtatham/puzzles/js/keen.html#{id}")), kenken());
    assert!(error(id.trim_end_matches("d2")).cause().contains("8 cages, but 7 clues"));
    assert!(error("6dn#123456").cause().contains("random seed"));
    assert_eq!(Format::from_name("keen"), Some(Format::Keen));
}

#[test]
fn a_samurai_is_refused_by_name() {
    let has_grid = |row: usize, column: usize| {
        let in_corner = !(9..12).contains(&row) && !(9..12).contains(&column);
        in_corner || ((6..15).contains(&row) && (6..15).contains(&column))
    };
    for gap in ['.', ' '] {
        let symbol = |row, column| match has_grid(row, column) {
            true => char::from(LINE.as_bytes()[row % 12 % 9 * 9 + column % 12 % 9]),
            false => gap,
        };
        let lines = (0..21).map(|row| (0..21).map(|column| symbol(row, column)).chain(['\n']).collect::<String>());
        let text: String = lines.collect();
        assert!(error(&text).cause().contains("Samurai"), "{text}");
        assert!(error(&text.replace(['\n', ' '], "")).cause().contains("Samurai"), "{text}");
    }
    let side_by_side: String = rows("", ".", "", "").lines().map(|row| format!("{row} {row}\n")).collect();
    assert!(error(&side_by_side.repeat(2)).cause().contains("side by side"));
}

#[test]
fn a_title_cancels_no_rule() {
    let two = labelled(&format!("diagonal: yes\ntitle: One\n{LINE}\n\ntitle: Two\n{LINE}"));
    assert!(two.iter().all(|puzzle| puzzle.geometry().has_diagonals()));
    assert_eq!(two.iter().map(Puzzle::label).collect::<Vec<_>>(), [Some("One"), Some("Two")]);
    let two = puzzles(format!("diagonal: yes\n{LINE}\ntitle: Two\nrules: sudoku\n{LINE}"));
    assert_eq!(two[1], classic());
}

#[test]
fn a_heading_gives_the_author_and_the_notes() {
    let text = format!("author: The Daily #2\nnotes: Corners are odd.\nnotes: r1c1 is low.\n{MAP}{SUMS}{MAP}{SUMS}");
    let [first, second] = &labelled(&text)[..] else { panic!("{text}") };
    assert_eq!((first.author(), first.notes()), (Some("The Daily #2"), Some("Corners are odd.\nr1c1 is low.")));
    assert_eq!((second.author(), second.notes()), (None, None));
}

#[test]
fn a_range_of_cells_is_not_taken_for_its_ends() {
    assert_error(&format!("{GIVENS}thermo: r1c1:r1c4"), 5, "r1c1:r1c4", "list every cell");
    assert_error("size: 4\n3: r2c1 r2c2\n10: r1c1:r1c4", 3, "r1c1:r1c4", "list every cell");
    assert_eq!(puzzles(format!("{GIVENS}thermo: r1c1:r1c2")), puzzles(format!("{GIVENS}thermo: r1c1 r1c2")));
}

#[test]
fn question_marks_are_blanks_and_decimals_are_digits() {
    let decimals = |between, fraction: &str| -> String {
        let row = |row: &str| row.chars().map(|digit| format!("{digit}{fraction}")).collect::<Vec<_>>().join(between);
        rows("", "0", "", "").lines().map(|line| row(line) + "\n").collect()
    };
    let numpy = "000000000000000000e+00";
    for text in [
        LINE.replace('.', "?"),
        rows("", "?", " ", ""),
        decimals(" ", ".0"),
        decimals(",", ".0"),
        decimals(",", ".0").replace("0.0", ""),
        decimals(" ", &format!(".{numpy}")),
        format!("[{}]", decimals(" ", ".").lines().map(|row| format!("[{row}]")).collect::<Vec<_>>().join("\n ")),
    ] {
        assert_eq!(puzzles(&text), [classic()], "{text}");
    }
}

#[test]
fn only_the_fixed_cells_of_an_opensudoku_backup_are_givens() {
    for (version, notes) in [(1, "1,2,"), (3, "5"), (4, "5|0")] {
        let cell = |symbol| if symbol == '.' { format!("4|{notes}|1|") } else { format!("{symbol}|{notes}|0|") };
        let cells: String = LINE.chars().map(cell).collect();
        for line_break in ["\n", "&#10;"] {
            let text = format!("<opensudoku>\n<game data=\"version: {version}{line_break}{cells}\"/>\n</opensudoku>");
            assert_eq!(puzzles(&text), [classic()], "{text}");
        }
    }
}

#[test]
fn other_programs_files_get_one_true_cause() {
    let minizinc = format!("% A puzzle\nS = 3;\nstart = [|\n{}];", rows("", "0", ", ", "|"));
    assert!(error(&minizinc).cause().contains("MiniZinc"));
    assert!(error("SCv7_32_f2eaqjub1b0j03tv2ubbrj7tu8").cause().contains("Sudoku Coach"));
    let sums_last = "1,1,2,1,8\n1,2,2,2,3,2,23\n1,3,2,3,9\n1,4,2,4,3,4,4,4,20\n1,5,1,6,11\n1,7,1,8,2,8,18\n";
    for list in [sums_last.to_owned(), sums_last.replace(',', " "), format!("6\n{sums_last}")] {
        assert!(error(&list).help().is_some_and(|help| help.contains("`12: r1c1 r1c2`")), "{list}");
    }
}

#[test]
fn an_iss_cage_may_have_an_empty_sum() {
    assert_eq!(puzzles(".Cage~~R1C1~R1C2"), puzzles(".Cage~0~R1C1~R1C2"));
}
