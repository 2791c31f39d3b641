//! `sumoku render` and the other pictures, as a user gets them.
#![cfg(feature = "cli")]

mod common;

use std::fs;

use common::{Run, sumoku};

const SUDOKU: &str = "1234341221434...";
const CLASHING: &str = "11..............";
const AMBIGUOUS: &str = "1...............";
const EARLIER: &str = "an earlier file";

/// A 2x2 sumoku with one solution.
fn labelled(label: &str) -> String {
    let boxes = serde_json::json!([[{"x": 0, "y": 0}], [{"x": 1, "y": 0}, {"x": 1, "y": 1}]]);
    serde_json::json!({"label": label, "N": 2, "rules": "sumoku", "boxes": boxes, "sums": [1, 3]}).to_string() + "\n"
}

/// Renders over a file that exists, and gives what the file then holds.
fn render(name: &str, flags: &[&str], input: &str) -> (Run, String) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(name);
    fs::write(&path, EARLIER).unwrap();
    let run = sumoku(&[&["render", "-o", path.to_str().unwrap()], flags].concat(), input);
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1, "a draft is left behind");
    (run, String::from_utf8_lossy(&fs::read(path).unwrap()).into_owned())
}

#[track_caller]
fn assert_refused(name: &str, flags: &[&str], input: &str, cause: &str) {
    let (run, file) = render(name, flags, input);
    assert!(run.stderr.contains(cause), "{run:?}");
    assert_eq!((run.status, file.as_str()), (2, EARLIER));
}

/// What the `<text>` elements hold, still escaped.
fn texts(svg: &str) -> Vec<&str> {
    let elements = svg.split("<text").skip(1);
    elements.map(|element| element.split(['>', '<']).nth(1).unwrap().trim()).collect()
}

#[test]
fn an_svg_has_the_title_the_grade_and_the_sums() {
    let (run, svg) = render("a.svg", &[], &labelled("数独 <b> & co"));
    assert_eq!((run.status, run.stderr.as_str()), (0, ""));
    assert_eq!(texts(&svg), ["easy", "数独 &lt;b&gt; &amp; co", "1", "3"]);
    assert!(svg.contains("stroke-dasharray"));
    let (_, svg) = render("a.SVG", &["--no-grades", "--title", "Monday"], &labelled("Sunday"));
    assert_eq!(texts(&svg), ["Monday", "1", "3"]);
}

#[test]
fn the_answer_is_drawn_only_on_request() {
    let drawn = |flags: &[&str]| texts(&render("a.svg", flags, SUDOKU).1).concat();
    assert_eq!(drawn(&["--no-grades"]), "Sudoku1234341221434");
    assert_eq!(drawn(&["--no-grades", "--answers"]), "Sudoku1234341221434Answer1234341221434321");
}

#[test]
fn an_improper_puzzle_says_so_on_the_page() {
    for (puzzle, status, remark) in [(AMBIGUOUS, 0, "several solutions"), (CLASHING, 1, "no solution")] {
        let (run, svg) = render("a.svg", &[], puzzle);
        assert!(run.status == status && run.stderr.contains("solution"), "{run:?}");
        assert_eq!(texts(&svg).concat(), format!("{remark}Sudoku{}", puzzle.trim_matches('.')));
    }
    assert!(texts(&render("a.svg", &["--answers"], AMBIGUOUS).1).contains(&"one of several"));
}

#[test]
fn the_author_and_the_rules_in_prose_are_drawn() {
    let puzzle =
        labelled("Tiny").replace(r#""rules""#, r#""author": "A. N. Other", "notes": "Mind the gap.", "rules""#);
    let drawn = |flags: &[&str]| texts(&render("a.svg", flags, &puzzle).1).join("|");
    assert_eq!(drawn(&[]), "easy|Tiny, by A. N. Other|1|3|Mind the gap.");
    assert_eq!(drawn(&["--no-labels"]), "easy|Sumoku|1|3|Mind the gap.");
}

#[test]
fn lines_of_text_are_not_written_over_a_drawing() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("book.pdf");
    fs::write(&path, EARLIER).unwrap();
    let run = sumoku(&["solve", "-o", path.to_str().unwrap()], SUDOKU);
    assert!(run.status == 2 && run.stderr.contains("sumoku render"), "{run:?}");
    assert_eq!(fs::read_to_string(path).unwrap(), EARLIER);
}

#[test]
fn a_refusal_names_its_cause_and_spares_the_old_file() {
    assert_refused("a.png", &[], SUDOKU, ".pdf or .svg");
    assert_refused("a.svg", &[], "", "no puzzle");
    assert_refused("a.svg", &[], &labelled("a").repeat(2), "an SVG holds one puzzle");
    assert_refused("a.svg", &["--per-page", "4"], SUDOKU, "--per-page needs a .pdf");
    assert_refused("a.svg", &[], &(labelled("a") + "{\"N\":99}\n"), "was not written");
}

#[cfg(feature = "pdf")]
#[test]
fn a_booklet_has_its_puzzle_pages_and_then_its_answer_pages() {
    let puzzles = labelled("Ελληνικά, Русский").repeat(13);
    for (per_page, pages) in [("1", 13), ("2", 7), ("4", 4), ("6", 3)] {
        let (run, pdf) = render("a.pdf", &["--per-page", per_page, "--answers", "--paper", "letter"], &puzzles);
        assert!(run.status == 0 && pdf.starts_with("%PDF") && pdf.contains("/FontFile2"), "{run:?}");
        assert_eq!(pdf.matches("/MediaBox [0 0 612 792]").count(), pages + 2);
    }
    assert_eq!(render("a.pdf", &["--threads", "1"], &puzzles).1, render("a.pdf", &["--threads", "5"], &puzzles).1);
}

#[cfg(feature = "pdf")]
#[test]
fn a_book_has_its_trim_size_and_a_true_table_of_objects() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.pdf");
    let run = sumoku(&["render", "--book", "--paper", "6x9", "-o", path.to_str().unwrap()], labelled("a").repeat(3));
    // With one character for each byte, the offsets hold.
    let pdf: String = fs::read(path).unwrap().iter().map(|&byte| char::from(byte.min(127))).collect();
    assert_eq!((run.status, pdf.matches("/MediaBox [0 0 432 648]").count()), (0, 10));
    let table = &pdf[pdf.lines().nth_back(1).unwrap().parse::<usize>().unwrap()..];
    let offsets: Vec<usize> = table.lines().filter_map(|line| line.strip_suffix(" 00000 n")?.parse().ok()).collect();
    assert!(table.starts_with("xref") && offsets.len() == pdf.matches(" 0 obj\n").count());
    assert!((1..).zip(offsets).all(|(number, offset)| pdf[offset..].starts_with(&format!("{number} 0 obj"))));
}

#[test]
fn a_number_in_the_name_gives_a_file_for_each_puzzle() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name).to_str().unwrap().to_owned();
    let run = sumoku(&["render", "--first-number", "9", "-o", &path("p{n}.svg")], &(labelled("a") + &labelled("b")));
    assert_eq!((run.status, fs::read_dir(folder.path()).unwrap().count()), (0, 2));
    for (name, label) in [("p9.svg", "a"), ("p10.svg", "b")] {
        assert_eq!(texts(&fs::read_to_string(path(name)).unwrap())[1], label);
    }
}

#[cfg(feature = "pdf")]
#[test]
fn a_pdf_refuses_text_that_it_would_garble() {
    assert_refused("a.pdf", &[], &labelled("数独"), "U+6570");
    assert_refused("a.pdf", &["--title", "סודוקו"], SUDOKU, "right-to-left");
    assert_refused("a.pdf", &["--symbols", "אב"], &labelled("a"), "cannot draw the symbols");
    assert_refused("a.pdf", &["--title", "q\u{301}"], SUDOKU, "combining mark");
    assert_eq!(render("a.pdf", &["--no-labels"], &labelled("数独")).0.status, 0);
}

#[cfg(feature = "pdf")]
#[test]
fn cells_too_small_to_write_in_bring_a_warning() {
    let digit = |index: usize| sumoku::symbol(((index / 16 + index) % 16 + 1) as u8);
    let square: String = (0..256).map(digit).collect();
    let messages = |per_page| render("a.pdf", &["--rules", "latin", "--per-page", per_page], &square).0.stderr;
    assert_eq!(messages("2"), "");
    assert!(messages("4").contains("only 5.5 mm wide"));
}

/// A 4x4 with nothing but these constraints, which are lines of a `.killer` file.
fn constrained(lines: &str) -> String {
    format!("size: 4\n{lines}\n")
}

#[test]
fn every_rule_changes_the_picture_and_has_its_sentence() {
    let bare = render("a.svg", &[], &constrained("")).1;
    for (line, words) in [
        ("thermo: r1c1 r1c2", "thermometer"),
        ("arrow: r1c1 r1c2 r1c3", "arrow"),
        ("between: r1c1 r1c2 r1c3", "between"),
        ("whisper: r1c1 r1c2", "green"),
        ("renban: r1c1 r1c2", "purple"),
        ("region-sum: r1c1 r1c2 r1c3", "blue"),
        ("palindrome: r1c2 r2c3", "orange"),
        ("odd: r1c1", "odd"),
        ("even: r1c1", "even"),
        ("candidates 1 2: r1c1", "small digits"),
        ("quad 1 2: r2c2 r2c3 r3c2 r3c3", "corner"),
        ("difference: r1c1 r1c2", "white dot"),
        ("ratio: r1c1 r1c2", "black dot"),
        ("xv 5: r1c1 r1c2", "total 10"),
        ("greater: r1c1 r1c2", "greater"),
        ("sandwich 2: r1", "between"),
        ("little-killer 5: r1c2 r2c1", "diagonal"),
        ("sum 5: r1c1 r1c2", "repeat"),
        ("distinct: r2c2 r2c3 r3c2 r3c3", "shaded"),
    ] {
        let svg = render("a.svg", &[], &constrained(line)).1;
        let elements = |svg: &str| svg.matches("<path").count() + svg.matches("<rect").count();
        let has_more = elements(&svg) > elements(&bare) || texts(&svg).contains(&"2");
        assert!(has_more && texts(&svg).join(" ").contains(words), "{line}: {:?}", texts(&svg));
    }
    let words = |line| texts(&render("a.svg", &[], &constrained(line)).1).join(" ");
    assert!(words("anti-knight").contains("knight") && words("ratio: r1c1 r4c4").contains("r1c1 and r4c4"));
}

#[test]
fn a_terminal_draws_signs_and_lines() {
    let puzzle = constrained("greater: r1c1 r1c2\ngreater: r2c1 r1c1\nratio: r3c1 r3c2\narrow: r4c1 r4c2 r3c3");
    let drawn = sumoku(&["solve", "--format", "grid"], &puzzle).stdout;
    for part in
        ["  >  ", "──∧──", "  ●  ", "( )═╪a═", "a The arrow from r4c1 to r3c3 adds up to its circle: (r4c1) r4c2 r3c3."]
    {
        assert!(drawn.contains(part), "{part} is not in\n{drawn}");
    }
}

#[test]
fn progress_is_drawn_in_the_puzzle() {
    let (run, svg) = render("a.svg", &["--no-grades", "--progress", "r4c2=3 r4c4={1,2}"], SUDOKU);
    assert_eq!((run.status, texts(&svg).concat().as_str()), (0, "Sudoku1234341221434312"));
    assert_refused("a.svg", &["--progress", "r5c1=1"], SUDOKU, "r5c1");
}

#[test]
fn a_step_is_drawn_on_its_candidates() {
    let explain = |flags: &[&str]| sumoku(&[&["explain", "--step"], flags].concat(), SUDOKU);
    let (drawn, svg) = (explain(&["2"]).stdout, explain(&["2", "--format", "svg"]).stdout);
    assert!(drawn.matches('=').count() == 3 && drawn.contains("\n2. ") && !drawn.contains("\n1. "), "{drawn}");
    assert!(svg.starts_with("<svg") && svg.contains("#108030") && texts(&svg).concat().contains("2. "), "{svg}");
    let beyond = explain(&["4"]);
    assert!(beyond.status == 2 && beyond.stderr.contains("there is no step 4: the explanation has 3"), "{beyond:?}");
    assert_eq!(explain(&["1", "--format", "json"]).status, 2);
}

#[test]
fn a_web_page_has_a_picture_for_each_step_and_its_label_stays_text() {
    let puzzle = labelled("</title><script>alert(1)</script>");
    let steps = sumoku(&["explain", "--format", "json"], &puzzle).stdout.matches("technique").count();
    let page = sumoku(&["explain", "--format", "html"], puzzle.repeat(2)).stdout;
    assert_eq!((page.matches("<svg").count(), page.matches("<script>").count()), (2 * (steps + 2), 1));
    assert!(page.contains("<h1>&lt;/title&gt;") && page.contains(&format!("id=\"puzzle-2-step-{steps}\"")));
}
