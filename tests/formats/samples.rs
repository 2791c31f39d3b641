//! A few puzzles, built without any reader, and the same puzzles in each form.

use std::sync::LazyLock;

use sumoku::format::{Format, write};
use sumoku::{Cage, Cell, ClassicGrid, Geometry, Grid, Puzzle};

pub const LINE: &str = "39..1.5.....85623.825.7..........8...82..1.6..6.49.1....9342.81..876.34.74......2";
pub const SOLUTION: &str = "396214578174856239825973416931627854482531967567498123659342781218769345743185692";

pub const MAP: &str = "aabb\ncdde\ncffe\ngghh\n";
pub const SUMS: &str = "a=3 b=7 c=5 d=5 e=5 f=5 g=7 h=3\n";
pub const LIST: &str = "size: 4\n3: r1c1 r1c2\n7: r1c3 r1c4\n5: r2c1 r3c1\n5: r2c2 r2c3\n5: r2c4 r3c4\n5: r3c2 r3c3\n\
                        7: r4c1 r4c2\n3: r4c3 r4c4\n";

pub fn classic() -> Puzzle {
    ClassicGrid::from_line(LINE.as_bytes().try_into().unwrap()).unwrap().into()
}

fn killer(size: usize, cages: Vec<Cage>) -> Puzzle {
    let geometry = Geometry::sudoku(size).unwrap();
    Puzzle::new(geometry, Grid::empty(geometry), cages).unwrap()
}

/// The killer of [`MAP`] and [`SUMS`].
pub fn small_killer() -> Puzzle {
    let cages =
        [([0, 1], 3), ([2, 3], 7), ([4, 8], 5), ([5, 6], 5), ([7, 11], 5), ([9, 10], 5), ([12, 13], 7), ([14, 15], 3)];
    killer(4, cages.map(|(cells, sum)| Cage::new(cells.map(|at| Cell::new(at / 4, at % 4)), Some(sum))).into())
}

/// A 9x9 killer whose rows are each cut into cages of 10 and 35.
pub fn striped_killer() -> Puzzle {
    let cage = |row, columns: std::ops::Range<usize>, sum| Cage::new(columns.map(|at| Cell::new(row, at)), Some(sum));
    killer(9, (0..9).flat_map(|row| [cage(row, 0..4, 10), cage(row, 4..9, 35)]).collect())
}

/// The rows of [`LINE`], with `blank` for a blank, `between` between cells, and each row between `start` and `end`.
pub fn rows(start: &str, blank: &str, between: &str, end: &str) -> String {
    let cells: Vec<String> = LINE.chars().map(|c| if c == '.' { blank.into() } else { c.into() }).collect();
    cells.chunks(9).map(|row| format!("{start}{}{end}\n", row.join(between))).collect()
}

fn boxed(border: &str, wall: &str) -> String {
    let row = |row: usize| [0, 3, 6].map(|column| &LINE[row * 9 + column..][..3]).join(wall);
    let band = |band: usize| (0..3).map(|within| format!("{wall}{}{wall}\n", row(band * 3 + within))).collect();
    format!("{border}\n{}{border}\n", [0, 1, 2].map::<_, String>(band).join(&format!("{border}\n")))
}

fn numbered(header: &str, names: &str, between: &str, blank: &str) -> String {
    let rows = rows("", blank, between, "");
    names
        .chars()
        .zip(rows.lines())
        .fold(format!("{header}\n"), |text, (name, row)| format!("{text}{name}{between}{row}\n"))
}

fn classic_forms() -> Vec<String> {
    let zeros = LINE.replace('.', "0");
    let solo: String = LINE.chars().map(|c| if c == '.' { "a".into() } else { format!("{c}_") }).collect();
    let iss =
        classic().givens().filled().map(|(cell, digit)| format!("~{cell}_{digit}").to_uppercase()).collect::<String>();
    let mut forms: Vec<String> = ["0", ".", "_", "*", "-", "x"].map(|blank| LINE.replace('.', blank)).into();
    forms.extend([
        format!("My puzzles\n17 {LINE} 2.5 # easy"),
        format!("1\n{LINE}"),
        format!("{SOLUTION}:{LINE}"),
        format!("https://example.com/play?grid={zeros}&level=2"),
        format!("quizzes,solutions\n{zeros},{SOLUTION}"),
        format!("id;note;Puzzle\n1;\"two\nlines; \"\"quoted\"\"\";\"{LINE}\""),
        format!("sep=,\nid,puzzle\n1,'{zeros}\n,"),
        format!("```\n{LINE}\n```"),
        format!("Grid 01\n{}", rows("", "0", "", "")),
        format!("#AAuthor\n[Puzzle]\n{}", rows("", ".", "", "")),
        format!("[Puzzle]\n{}[State]\n{}", rows("", ".", "", ""), rows("", "1", "", "")),
        numbered("  1 2 3 4 5 6 7 8 9", "ABCDEFGHJ", " ", "."),
        format!("2024-05-23\n{}", rows("", ".", " ", "")),
        rows("", "", ",", ""),
        rows("", "", "\t", ""),
        rows("", "", ",", "").replace('7', "7.0"),
        rows("| ", " ", " | ", " |"),
        boxed("+---+---+---+", "|"),
        boxed("├───┼───┼───┤", "│"),
        numbered(",0,1,2,3,4,5,6,7,8", "012345678", ",", "0"),
        numbered("  1 2 3 4 5 6 7 8 9", "ABCDEFGHI", " ", "."),
        format!("board = [\n{}]", rows("    [", "0", ", ", "],")),
        format!("[{}]", rows(" [", "0", " ", "]").trim()),
        format!("[{}]", rows("[\"", ".", "\",\"", "\"],").trim_end_matches([',', '\n'])),
        format!("[\"{LINE}\"]"),
        format!("{{\"N\": 9, \"givens\": \"{LINE}\"}}"),
        format!(":0000:x:{}:::", LINE.replace('5', "+5")),
        format!("https://www.sudokuwiki.org/sudoku.htm?bd={zeros}"),
        format!("<?xml version=\"1.0\"?>\n<opensudoku>\n<!-- <game data=\"1\"/> -->\n<game\n data=\"{zeros}\" />\n</opensudoku>"),
        format!("SumoCueV1{}", zeros.chars().map(|digit| format!("={digit}")).collect::<String>()),
        format!("3x3:{solo}"),
        format!(".{iss}"),
    ]);
    forms
}

fn small_killer_forms() -> Vec<String> {
    let json = write(&small_killer(), Format::Json).unwrap();
    let iss = write(&small_killer(), Format::Iss).unwrap();
    let fpuzzles = write(&small_killer(), Format::Fpuzzles).unwrap();
    let link = write(&small_killer(), Format::SudokuPad).unwrap();
    let packed = link.strip_prefix("https://sudokupad.app/fpuzzles").unwrap();
    let spaced: String = MAP.chars().flat_map(|c| [c, ' ']).collect();
    vec![
        format!("{MAP}{SUMS}"),
        format!("TITLE: Tuesday\ndate: 23/05/2024\nRules: Killer\n\n{spaced}\nSums:\n{}", SUMS.replace(' ', ", ")),
        format!("{MAP}{}", SUMS.replace(' ', "\n").replace('=', ": ")),
        format!("{MAP}{}", SUMS.replace(' ', "\n").replace('=', " ")),
        format!(
            "{}\n,,,\n{}",
            spaced.replace(" \n ", "\n").replace(' ', ","),
            SUMS.replace(' ', "\n").replace('=', ",")
        ),
        MAP.lines().map(|row| format!("....  {row}\n")).collect::<String>() + SUMS,
        format!("{MAP}{}", SUMS.replace('=', "")),
        format!("{MAP}{}", SUMS.replace('=', "").replace(' ', "\n")),
        LIST.into(),
        format!("{}\n{SUMS}", MAP.replace('\n', "")),
        "4 4\n3 - 7 -\n5 5 - 5\n- 5 - -\n7 - 3 -\n1 1 2 2\n3 4 4 5\n3 6 6 5\n7 7 8 8".into(),
        iss.replace("4x4", "4x4~1-4"),
        format!("sudokupad://puzzle/fpuz{packed}"),
        format!("https://sudokupad.svencodes.com/puzzle/fpuzzles{packed}"),
        fpuzzles.replace(r#""grid":[[{},{},{},{}]"#, r##""metadata":{"source":"me"},"successMessage":"Yes","grid":[[{"region":0},{"highlightArray":["#fff"]},{"region":1},{}]"##),
        fpuzzles.replace(r#""killercage":["#, r#""cage":[{"cells":["R1C1"],"value":"FOW"},{"value":"title: Mine"}],"killercage":["#),
        json.replace(":0", ":0.0").replace(":4", ":\"4\"").replace("[3,7,", "[3.0,\"7\","),
        format!("\"{iss}\" # Tuesday"),
        format!("Play it at {link}. Enjoy!"),
        format!("https://sudokupad.app/fpuzzles{}", packed.replace('%', "%25")),
        LIST.to_uppercase().replace(" R", ", R"),
        format!("[{}]", json.replace(',', ",\n  ").replace(':', ": ")),
        format!("id,puzzle\n1,\"{}\"", json.replace('"', "\"\"")),
        json,
        iss.replace(".Cage", "\n.Cage"),
        format!("https://sigh.github.io/Interactive-Sudoku-Solver/?q={}", iss.replace('~', "%7E")),
        fpuzzles,
        format!("https://www.f-puzzles.com/?load={}", packed.replace("%2B", " ")),
        format!("[InternetShortcut]\nURL={link}?setting-darkmode=1\nIconIndex=0"),
        "2x2k:p,aaa_aaaa_______a_,3a7a5_5a5a5b7a3a".into(),
    ]
}

pub fn sumocue() -> String {
    let cage = |sum, number, cells: usize| format!("={sum}") + &format!("+{number}").repeat(cells - 1);
    (0..9).fold("SumoCueV1".into(), |text, row| text + &cage(10, 2 * row, 4) + &cage(35, 2 * row + 1, 5))
}

fn striped_killer_forms() -> Vec<String> {
    let numbers = |row: usize| format!("{}:", 2560 + row * 9).repeat(4) + &format!("{}:", 8960 + row * 9 + 4).repeat(5);
    let ps = format!("3x3::k:{}", (0..9).map(numbers).collect::<String>());
    vec![
        format!("Code: {ps} (hard)"),
        format!("[code]{ps}[/code]"),
        format!("{}\n{}", &ps[..200], ps[200..].trim_end_matches(':')),
        ps,
        sumocue(),
        format!("{}\n{}", &sumocue()[..99], &sumocue()[99..]),
        format!(
            "https://www.sudokuwiki.org/killersudoku.aspx?bd={}111122222,{}",
            "111122222333344444".repeat(4),
            "100000003500000000".repeat(9)
        ),
        "A<<<>>Z<<".repeat(9),
    ]
}

/// Every text with the puzzle that it holds.
pub static FORMS: LazyLock<Vec<(String, Puzzle)>> = LazyLock::new(|| {
    let groups = [
        (classic_forms(), classic()),
        (small_killer_forms(), small_killer()),
        (striped_killer_forms(), striped_killer()),
    ];
    groups.into_iter().flat_map(|(texts, puzzle)| texts.into_iter().map(move |text| (text, puzzle.clone()))).collect()
});
