//! Each technique on a position where it applies, and on one where it nearly does.
//!
//! A position is an empty 9x9 grid with these changes:
//!
//! | Word | Meaning |
//! |---|---|
//! | `r1c1{12}` | The cell's candidates |
//! | `5@b1=r1c1,r1c2` | The places for a digit in a row (`r`), a column (`c`) or a block (`b`) |
//! | `10=r1c1+r1c2` | A cage |
//! | `thermo~r1c1,r1c2`, `12x~r1c1,r1c2` | A constraint, or a KenKen cage |
//! | `jigsaw` | The blocks as regions, but with r3c1 and r4c3 changing places |
//! | `r1:123` | The givens that a row starts with |
//!
//! After `=>` comes the conclusion: `r1c1=5` places a digit and `r1c1-5` removes it.

use crate::logic::Technique::{self, *};
use crate::logic::conclusion::Conclusion;
use crate::logic::effect::{Candidate, Effect};
use crate::logic::ladder::rungs;
use crate::logic::sink::Purpose;
use crate::logic::state::State;
use crate::logic::step::Step;
use crate::model::{CellIndex, Digit, DigitSet};
use crate::{Cage, Cell, Constraint, Geometry, Grid, Limits, Operator, Puzzle, Rule};

/// The technique, the position, and the text to replace for the near miss.
const EXAMPLES: &[(Technique, &str, &str, &str)] = &[
    (FullHouse, "r1:12345678 => r1c9=9", "78", "7"),
    (HiddenSingle, "5@r1=r1c4 => r1c4=5", "=r1c4", "=r1c4,r1c8"),
    (NakedSingle, "r5c5{7} => r5c5=7", "{7", "{78"),
    (Pointing, "5@b1=r1c1,r1c2 => r1c7-5", "r1c2", "r2c2"),
    (Claiming, "5@r1=r1c1,r1c2 => r2c1-5", "r1c2", "r1c4"),
    (NakedPair, "r1c1{12} r1c5{12} => r1c9-1", "c5{12", "c5{123"),
    (NakedTriple, "r1c1{12} r1c4{23} r1c7{13} => r1c9-1", "{13", "{14"),
    (NakedQuad, "r1c1{12} r1c2{23} r1c4{34} r1c7{14} => r1c9-1", "{14", "{15"),
    (HiddenPair, "12@r1=r1c1,r1c5 => r1c1-9", "r1c5", "r1c5,r1c9"),
    (HiddenTriple, "123@r1=r1c1,r1c5,r1c7 => r1c1-9", "r1c5", "r1c5,r1c9"),
    (HiddenQuad, "1234@r1=r1c1,r1c2,r1c5,r1c7 => r1c1-9", "r1c5", "r1c5,r1c9"),
    (XWing, "5@r1=r1c1,r1c5 5@r5=r5c1,r5c5 => r9c1-5", "r5c5", "r5c6"),
    (Swordfish, "5@r1=r1c1,r1c4 5@r4=r4c4,r4c7 5@r7=r7c1,r7c7 => r9c1-5", "r7c7", "r7c8"),
    (Jellyfish, "5@r1=r1c1,r1c4 5@r4=r4c4,r4c7 5@r7=r7c2,r7c7 5@r5=r5c1,r5c2 => r9c4-5", "r5c1", "r5c9"),
    (Skyscraper, "5@r1=r1c1,r1c4 5@r5=r5c1,r5c5 => r2c5-5", "r5c1", "r5c2"),
    (TwoStringKite, "5@r1=r1c2,r1c7 5@c1=r2c1,r7c1 => r7c7-5", "r2c1", "r4c1"),
    (TurbotFish, "5@b1=r1c1,r3c3 5@r7=r7c3,r7c8 => r1c8-5", "r7c3", "r7c2"),
    (EmptyRectangle, "5@b1=r1c2,r1c3,r2c1,r3c1 5@r7=r7c1,r7c8 => r1c8-5", "r3c1", "r3c2"),
    (XChain, "5@r1=r1c1,r1c4 5@r4=r4c4,r4c7 5@r7=r7c2,r7c7 => r2c2-5", "r4c7", "r4c8"),
    (FinnedXWing, "5@r1=r1c1,r1c5 5@r5=r5c1,r5c5,r5c6 => r4c5-5", "r5c6", "r5c7"),
    (SashimiXWing, "5@r1=r1c1,r1c5 5@r5=r5c1,r5c4,r5c6 => r4c5-5", "r5c6", "r5c7"),
    (FinnedSwordfish, "5@r1=r1c1,r1c4 5@r4=r4c4,r4c7 5@r7=r7c1,r7c7,r7c8 => r9c7-5", "r7c8", "r7c5"),
    (SashimiSwordfish, "5@r1=r1c1,r1c4 5@r4=r4c4,r4c7 5@r7=r7c1,r7c8,r7c9 => r9c7-5", "r7c8", "r7c5"),
    (FinnedJellyfish, "5@r1=r1c1,r1c4 5@r4=r4c4,r4c7 5@r7=r7c2,r7c7,r7c8 5@r5=r5c1,r5c2 => r9c7-5", "r7c8", "r7c5"),
    (SashimiJellyfish, "5@r1=r1c1,r1c4 5@r4=r4c4,r4c7 5@r7=r7c2,r7c8,r7c9 5@r5=r5c1,r5c2 => r9c7-5", "r7c8", "r7c5"),
    (RemotePair, "r1c1{12} r1c5{12} r5c5{12} r5c9{12} => r1c9-1", "r5c5{12", "r5c5{13"),
    (SimpleColouring, "5@r1=r1c1,r1c5 5@c5=r1c5,r5c5 5@r5=r5c2,r5c5 => r2c2-5", "r5c2", "r5c2,r5c9"),
    (Medusa, "r1c1{12} 2@r1=r1c1,r1c5 r1c5{23} 3@c5=r1c5,r5c5 r5c5{13} => r5c1-1", "r5c5{13", "r5c5{134"),
    (WWing, "r1c1{12} r5c9{12} 1@c5=r1c5,r5c5 => r1c9-2", "r5c5", "r6c5"),
    (SueDeCoq, "r1c1{1234} r1c2{1234} r1c7{12} r2c3{34} => r1c9-1", "r2c3{34", "r2c3{35"),
    (AlsXz, "r1c1{12} r1c5{23} r5c1{14} r5c8{34} => r5c5-3", "r5c1", "r5c2"),
    (XyWing, "r1c1{12} r1c5{13} r5c1{23} => r5c5-3", "{23", "{24"),
    (XyzWing, "r1c1{123} r1c5{13} r2c2{23} => r1c2-3", "r2c2", "r4c2"),
    (WxyzWing, "r1c1{1234} r1c5{14} r1c6{24} r2c2{34} => r1c2-4", "{34", "{35"),
    (LargeWing, "r1c1{12345} r1c5{15} r1c6{25} r1c7{35} r2c2{45} => r1c2-5", "{45", "{46"),
    (UniqueRectangle, "r1c1{12} r1c4{12} r2c1{12} r2c4{123} => r2c4-1", "r2", "r4"),
    (UniqueRectangle, "r1c1{12} r1c4{12} r2c1{12} r2c4{123} 3=r1c1+r2c1 => r2c4-1", "3=r1c1+r2c1", "7=r1c1+r1c2"),
    (UniqueLoop, "r1c1{12} r1c4{12} r2c4{12} r2c7{12} r3c7{12} r3c1{123} => r3c1-1", "r1c4{12", "r1c4{13"),
    (XyLoop, "r1c1{12} r1c5{23} r5c5{34} r5c1{14} => r1c9-2", "{14", "{15"),
    (AlternatingChain, "r1c1{12} r1c5{23} r5c5{34} r5c9{14} => r1c9-1", "{14", "{45"),
    (Nishio, "5@b2=r1c4,r2c5,r2c6 5@b3=r1c7,r2c8 => r1c1-5", "r2c6", "r3c6"),
    (ForcingChain, "r1c1{123} r1c5{14} r5c1{24} r2c2{35} r2c5{45} => r5c5-4", "{123", "{1236"),
    (CageLastCell, "10=r1c1+r1c2 r1:3 => r1c2=7", "+r1c2", "+r1c2+r1c3"),
    (CageCombinations, "4=r1c1+r1c2 => r1c1-2", "4=", "5="),
    (PrunedCombinations, "10=r1c1+r1c2 r1c1{12} => r1c2-7", "{12", "{123"),
    (LockedCageDigit, "8=r1c1+r1c2+r1c3 => r1c9-1", "8=", "9="),
    (ConfinedDigit, "10=r1c1+r1c2 1@r1=r1c1,r1c2 => r1c1-2", ",r1c2", ",r1c2,r1c9"),
    (Innie, "10=r1c1+r1c2+r1c3+r1c4 28=r1c5+r1c6+r1c7+r1c8 => r1c9=7", "r1c8", "r2c7"),
    (Outie, "10=r1c1+r1c2+r1c3 20=r1c4+r1c5+r1c6 18=r1c7+r1c8+r1c9+r2c9 => r2c9=3", "+r2c9", "+r2c9+r3c9"),
    (Innies, "20=r1c1+r1c2+r1c3 21=r1c4+r1c5+r1c6+r1c7 => r1c8-2", "21=", "20="),
    (Outies, "14=r1c1+r1c2+r1c3+r2c1 15=r1c4+r1c5+r1c6 19=r1c7+r1c8+r1c9+r2c9 => r2c1-3", "19=", "20="),
    (CageSplit, "20=r1c1+r1c2+r1c3 21=r1c4+r1c5+r1c6+r1c7 15=r1c8+r1c9+r2c8+r2c9 => r1c8-2", "21=", "20="),
    (SumBounds, "20=r1c1+r1c2+r1c3 21=r1c4+r1c5+r1c6+r1c7 => r1c8-4", "21=", "20="),
    (ConflictingCombinations, "5=r1c1+r1c2 r1c9{14} => r1c1-1", "{14", "{145"),
    (KillerPair, "5=r1c1+r1c2 r1c9{12} => r1c5-1", "{12", "{15"),
    (InnieOutieDifference, "20=r1c1+r1c2+r1c3+r1c4 19=r1c5+r1c6+r1c7+r1c8+r2c8 => r1c9-6", "19=", "20="),
    (ClueLimits, "thermo~r1c1,r1c2,r1c3 => r1c3-2", "r1c2,", ""),
    (Factors, "12x~r1c1,r1c2 => r1c1-5", "12x", "10x"),
    (ClueCombinations, "thermo~r1c1,r1c2 r1c1{56} => r1c2-4", "{56", "{36"),
    (LockedClueDigit, "60x~r1c1,r1c2,r1c3 => r1c9-5", "60x", "48x"),
    (ConfinedDigit, "12x~r1c1,r1c2 6@r1=r1c1,r1c2 => r1c1-3", "=r1c1", "=r1c9,r1c1"),
    (CommonPeers, "anti-knight~ 5@b1=r1c3,r3c1 => r3c4-5", "r1c3,", "r1c2,"),
    (Leftovers, "jigsaw r3c1{12} => r4c3-5", "{12", "{15"),
    (UniqueRectangle, "r1c1{12} r1c4{12} r2c1{12} r2c4{123} thermo~r5c1,r6c1 => r2c4-1", "r5c1,r6c1", "r2c1,r3c1"),
    (UnequalCells, "20=r1c1+r1c2+r1c3 21=r1c4+r1c5+r1c6+r1c7+r2c7 => r1c9-4", "21=", "22="),
    (
        LockedDifferenceDigit,
        "11=r1c1+r1c2 30=r1c3+r1c4+r1c5+r1c6+r1c7+r2c7 1@r1=r1c8,r1c9 => r2c7-7",
        "=r1c8",
        "=r1c4,r1c8",
    ),
    (KillerTriple, "5=r1c1+r1c2 r1c8{123} r1c9{123} => r1c5-3", "c9{123", "c9{1235"),
    (HiddenKillerPair, "12=r1c1+r1c2 89@r1=r1c1,r1c2,r1c9 => r1c9-1", "12=", "17="),
    (HiddenKillerTriple, "12=r1c1+r1c2 789@r1=r1c1,r1c2,r1c8,r1c9 => r1c9-1", "12=", "16="),
    (CombinedCages, "5=r1c1+r1c2 6=r1c3+r1c4 => r1c9-3", "6=", "9="),
    (Parity, "9=r1c1+r1c2 11=r1c3+r1c4 r1c5{2468} r1c6{2468} => r1c9-2", "11=", "12="),
    (HighLow, "whisper~r1c1,r1c2,r1c3 r1c7{1234} r1c8{1234} r1c9{1234} => r1c1-1", "c9{1234", "c9{12346"),
    (DeniedDigit, "8=r1c1+r1c2 r1c8{35} r1c9{26} => r1c5-1", "{35", "{359"),
    (BlockedCombinations, "12=r1c1+r1c2+r1c3 r1c6{29} r1c7{38} r1c8{47} r1c9{56} => r1c1-1", "{56", "{569"),
    (CrowdedDigit, "thermo~r1c1,r1c2,r1c3 9@r1=r1c2,r1c3 => r1c3-8", "=r1c2", "=r1c9,r1c2"),
    (LinkedClues, "whisper~r2c3,r2c4,r2c5 => r2c4-4", "r2c3", "r1c3"),
    (SameDigit, "palindrome~r1c3,r2c4,r3c5 r1c3{12} r3c5{12} r2c7{89} r2c8{89} => r2c9-3", "c8{89", "c8{189"),
    (ExtremeTotals, "29=r3c3+r3c4+r4c3+r4c4 17=r3c9+r4c9 => r3c6-9", "17=", "15="),
    (ClueSums, "24=r1c1+r1c2+r1c3+r1c4 arrow~r2c5,r1c5,r1c6,r1c7 => r1c8-2", "24=", "25="),
    (
        SetEquivalence,
        "5@r3=r3c1,r3c2,r3c8,r3c9 5@r7=r7c1,r7c2,r7c8,r7c9 5@b4=r4c1,r5c2 5@b6=r4c8,r5c9 3=r5c5+r5c6 => r1c1-5",
        "r5c2",
        "r5c3",
    ),
    (RefutedAssumption, "10=r1c5+r2c5 r1c1{12} r2c1{29} => r1c5-1", "{29", "{289"),
    (RefutedByCases, "r1c1{123} r1c2{123} r1c3{1234} r1c4{123} => r1c3-1", "c4{123", "c4{1235"),
];

fn digits(text: &str) -> impl Iterator<Item = Digit> {
    text.bytes().filter(u8::is_ascii_digit).map(|byte| byte - b'0')
}

fn cell(name: &str) -> CellIndex {
    digits(name).take(2).fold(0, |index, number| 9 * index + usize::from(number - 1))
}

fn puzzle(words: &str) -> Puzzle {
    let geometry = Geometry::CLASSIC;
    let (mut givens, mut cages) = (Grid::empty(geometry), Vec::new());
    let mut constraints = Vec::new();
    for word in words.split(' ') {
        if let Some((rule, cells)) = word.split_once('~') {
            let cells = cells.split_terminator(',').map(|name| geometry.cell(cell(name)));
            constraints.push(match rule.strip_suffix('x').and_then(|product| product.parse().ok()) {
                Some(product) => {
                    Constraint::new(Rule::CALC, cells).with_value(product).with_operator(Operator::Multiply)
                }
                None => Constraint::new(Rule::from_name(rule).unwrap(), cells),
            });
        } else if let Some((row, start)) = word.split_once(':') {
            digits(start).enumerate().for_each(|(column, digit)| givens.set(Cell::new(cell(row), column), Some(digit)));
        } else if let Some((sum, cells)) = word.split_once('=').filter(|_| word.contains('+')) {
            cages.push(Cage::new(cells.split('+').map(|name| geometry.cell(cell(name))), sum.parse().ok()));
        }
    }
    let mut puzzle = Puzzle::new(geometry, givens, cages).unwrap();
    if words.contains("jigsaw") {
        let mut regions: Vec<usize> = (0..81).map(|cell| cell / 27 * 3 + cell % 9 / 3).collect();
        regions.swap(cell("r3c1"), cell("r4c3"));
        puzzle = puzzle.with_regions(&regions).unwrap();
    }
    puzzle.with_constraints(constraints).unwrap()
}

/// The removals that a word stands for.
fn pencilling(state: &State, word: &str) -> Effect {
    let board = &state.board;
    Effect::Remove(if let Some((name, kept)) = word.split_once('{') {
        board.marks([cell(name)], board.all_digits() - digits(kept).collect::<DigitSet>())
    } else if let Some((confined, places)) = word.split_once('@') {
        let house = 9 * "rcb".find(&places[..1]).unwrap() + cell(&places[..2]);
        let is_other = |&other: &CellIndex| places[3..].split(',').all(|name| cell(name) != other);
        board.marks(board.house(house).iter().copied().filter(is_other), digits(confined).collect())
    } else {
        Vec::new()
    })
}

/// The wording of the technique's way to the example's conclusion, if it has one.
fn deduce(technique: Technique, example: &str) -> Option<String> {
    let (words, conclusion) = example.split_once(" => ").unwrap();
    let puzzle = puzzle(words);
    let limits = Limits::default();
    let mut state = State::new(&puzzle, &puzzle.givens().clone().into(), &limits).unwrap();
    words.split(' ').for_each(|word| state.apply([&pencilling(&state, word)]));
    let found = Candidate { cell: cell(conclusion), digit: digits(conclusion).last().unwrap() };
    let goal = if conclusion.contains('=') { Effect::Place(found) } else { Effect::removal(found) };
    state.board.stated = Some(Vec::new());
    // The last rung searches the whole grid, which is slow when that is nearly empty.
    let by_cases = rungs(&state).last().unwrap().rating;
    let searches = rungs(&state).iter().filter(|rung| (rung.rating == by_cases) == (technique == RefutedByCases));
    let searches = searches.filter(|rung| rung.rating <= *technique.ratings().end());
    let mut deductions = searches.flat_map(|&rung| rung.search(&state, Purpose::Explain, Some(&goal)));
    let deduction = deductions.find(|deduction| deduction.technique == technique)?;
    let conclusion = Conclusion::new(&state.board, &deduction);
    Some(Step::new(&state.board, &deduction, &conclusion, Vec::new()).text().to_owned())
}

#[test]
fn every_technique_has_an_example() {
    for &technique in Technique::ALL.iter().filter(|&&technique| technique != BivalueGrave) {
        assert!(EXAMPLES.iter().any(|example| example.0 == technique), "{technique}");
    }
}

#[test]
fn each_technique_applies_to_its_example() {
    for &(technique, example, ..) in EXAMPLES {
        assert!(deduce(technique, example).is_some(), "{technique}: {example}");
    }
}

#[test]
fn no_technique_applies_to_its_near_miss() {
    for &(technique, example, from, to) in EXAMPLES {
        assert_eq!(deduce(technique, &example.replace(from, to)), None, "{technique}");
    }
}

#[test]
fn a_bivalue_grave_needs_two_places_for_every_other_digit() {
    let pair = |cell: usize| {
        let digit = (cell / 9 * 3 + cell / 27 + cell) % 9;
        format!("r{}c{}{{{}{}}}", cell / 9 + 1, cell % 9 + 1, digit + 1, (digit + 1) % 9 + 1)
    };
    let grave = (0..81).map(pair).collect::<Vec<_>>().join(" ").replace("r1c1{12", "r1c1{125") + " => r1c1-1";
    assert!(deduce(BivalueGrave, &grave).is_some_and(|text| text.ends_with("r1c1 = 5.")));
    assert_eq!(deduce(BivalueGrave, &grave.replace("r9c9{89", "r9c9{83")), None);
}

#[test]
fn a_rule_is_told_in_its_own_terms() {
    let cases = [
        (
            ClueLimits,
            "thermo~r1c1,r1c2,r1c3 r1c1{12} r1c2{45} => r1c3-2",
            "The thermometer from r1c1 rises, so r1c3 is at least 3.",
        ),
        (
            Factors,
            "12x~r1c1,r1c2 => r1c1-5",
            "The 12× cage at r1c1 multiplies to 12, which 5, 7, 8 and 9 do not divide, so r1c1 and r1c2 cannot be 5, 7, 8 or 9.",
        ),
        (
            Leftovers,
            "jigsaw r3c1{12} r4c3{125} => r4c3-5",
            "must match: r3c1 with r4c3. There is no 5 in r3c1, so r4c3 cannot be 5.",
        ),
    ];
    for (technique, example, ending) in cases {
        let text = deduce(technique, example).unwrap();
        assert!(text.ends_with(ending), "{text}");
    }
}

#[test]
fn a_break_in_gives_its_reason() {
    let cases = [
        (UnequalCells, "would make r1c8 and r2c7 equal if r1c9 were 4. They see each other"),
        (KillerTriple, "The 5 cage at r1c1 can hold no fewer than one of them"),
        (HiddenKillerPair, "can hold no more than one of them"),
        (BlockedCombinations, "{1,4,7} would leave nothing for r1c8 {4,7}"),
        (CrowdedDigit, "would leave no place for the 9 of row 1 (r1c2 or r1c3)"),
        (SameDigit, "In row 2 it can only go in r2c9"),
        (ExtremeTotals, "r3c3 + r3c4 + r3c9 in row 3 is at most 7 + 8 + 9"),
    ];
    for (technique, words) in cases {
        let example = EXAMPLES.iter().find(|example| example.0 == technique).unwrap().1;
        let text = deduce(technique, example).unwrap();
        assert!(text.contains(words), "{text}");
    }
}

#[test]
fn a_sum_leaves_out_its_solved_cells() {
    let text = deduce(Innies, "r1:12 20=r1c3+r1c4+r1c5 9=r1c6+r1c7 => r1c8-3").unwrap();
    let sum = "Its cages 20 + 9 and placed digits 1 + 2 total 32 and leave r1c8 + r1c9 = 13, which";
    assert!(text.contains(sum), "{text}");
}

#[test]
fn no_combination_is_listed_that_a_placed_digit_rules_out() {
    let text = deduce(CageCombinations, "r1:8 14=r1c2+r1c3 => r1c2-6").unwrap();
    assert_eq!(text, "The 14 cage at r1c2 can only be {5,9}, so r1c2 and r1c3 are 5 or 9.");
}

#[test]
fn a_last_candidate_is_placed_in_the_step_that_leaves_it() {
    let text = deduce(NakedPair, "r1c1{12} r1c5{12} r1c9{13} => r1c9-1").unwrap();
    assert!(text.ends_with("so the rest of row 1 cannot be 1 or 2, leaving r1c9 = 3."), "{text}");
}

#[test]
fn a_bound_repeats_no_digit_in_a_house() {
    let text = deduce(SumBounds, "20=r1c1+r1c2+r1c3 18=r1c4+r1c5+r1c6 => r1c7-9").unwrap();
    assert!(text.contains("r1c8 + r1c9 is at least 1 + 2, r1c7 is at most 4"), "{text}");
}

#[test]
fn a_long_clue_names_the_digit_that_has_one_place_left_in_it() {
    let text = deduce(ClueCombinations, "60x~r1c1,r1c2,r1c3 r1c2{2346} r1c3{2346} => r1c1-2").unwrap();
    assert!(text.contains("It needs 5, and only r1c1 can take it"), "{text}");
}

#[test]
fn an_outie_shows_its_arithmetic() {
    let example = EXAMPLES.iter().find(|example| example.0 == Outie).unwrap().1;
    let text = "Row 1 totals 45. Its cages 10 + 20 + 18 total 48 and spill only into r2c9, so r2c9 = 3.";
    assert_eq!(deduce(Outie, example).unwrap(), text);
}

#[test]
fn a_locked_cage_quotes_candidates_only_where_they_rule_out_a_combination() {
    let plain = deduce(LockedCageDigit, "4=r1c1+r1c2 r1c1{13} r1c2{13} => r1c9-1").unwrap();
    assert!(
        plain.contains("The 4 cage at r1c1 can only be {1,3}, so the rest of row 1 and block 1 cannot be 1 or 3."),
        "{plain}"
    );
    let pruned = deduce(LockedCageDigit, "5=r1c1+r1c2 r1c1{14} => r1c9-1").unwrap();
    assert!(pruned.contains("The 5 cage at r1c1, with r1c1 {1,4}, can only be {1,4}"), "{pruned}");
}

#[test]
fn outies_that_do_not_see_each_other_may_repeat_a_digit() {
    let seeing = "14=r1c1+r1c2+r1c3+r2c1 15=r1c4+r1c5+r1c6 20=r1c7+r1c8+r1c9+r2c9 => r2c1-2";
    assert!(deduce(Outies, seeing).is_some());
    assert_eq!(deduce(Outies, &seeing.replace("r2c9", "r3c9")), None);
}
