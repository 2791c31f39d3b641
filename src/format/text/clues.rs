//! Signs that text which no reader takes, such as a title or a spare column, may still hold a rule.

use itertools::Itertools;

use super::error::excerpt;
use super::words::read_cell;
use crate::{Puzzle, Rule};

/// What a puzzle has if it applies the rule that a name stands for.
#[derive(Clone, Copy)]
enum AppliedBy {
    AnyOf(&'static [Rule]),
    Cages,
    Diagonals,
    Regions,
    /// sumoku lacks the rule.
    Nothing,
}

use AppliedBy::{AnyOf, Cages, Diagonals, Nothing, Regions};

/// What people call the rules beyond rows, columns and blocks, with their words run together.
const RULE_NAMES: &[(&[&str], AppliedBy)] = &[
    (&["killer", "sumdoku"], Cages),
    (&["diagonal", "sudokux", "xsudoku", "killerx"], Diagonals),
    (&["jigsaw", "irregular", "squiggly", "nonomino"], Regions),
    (&["thermo", "thermometer"], AnyOf(&[Rule::THERMO])),
    (&["arrow"], AnyOf(&[Rule::ARROW, Rule::DOUBLE_ARROW])),
    (&["antiknight", "knight"], AnyOf(&[Rule::ANTI_KNIGHT])),
    (&["antiking", "kingmove", "touchless"], AnyOf(&[Rule::ANTI_KING])),
    (&["chess", "miracle"], AnyOf(&[Rule::ANTI_KNIGHT, Rule::ANTI_KING])),
    (&["kropki"], AnyOf(&[Rule::DIFFERENCE, Rule::RATIO, Rule::NEGATIVE])),
    (&["nonconsecutive"], AnyOf(&[Rule::NEGATIVE])),
    (&["consecutive"], AnyOf(&[Rule::DIFFERENCE, Rule::NEGATIVE, Rule::RENBAN])),
    (&["xvsudoku", "sudokuxv"], AnyOf(&[Rule::XV])),
    (&["sandwich"], AnyOf(&[Rule::SANDWICH])),
    (&["renban"], AnyOf(&[Rule::RENBAN])),
    (&["whisper"], AnyOf(&[Rule::WHISPER])),
    (&["palindrome"], AnyOf(&[Rule::PALINDROME])),
    (&["betweenline"], AnyOf(&[Rule::BETWEEN])),
    (&["regionsum"], AnyOf(&[Rule::REGION_SUM])),
    (&["quadruple"], AnyOf(&[Rule::QUAD])),
    (&["littlekiller"], AnyOf(&[Rule::LITTLE_KILLER])),
    (&["oddeven", "evenodd", "parity"], AnyOf(&[Rule::ODD, Rule::EVEN, Rule::CANDIDATES])),
    (&["kenken", "calcudoku", "mathdoku"], AnyOf(&[Rule::CALC, Rule::SUM])),
    (&["futoshiki", "greaterthan", "inequality"], AnyOf(&[Rule::GREATER])),
    (&["disjoint", "windoku", "hyper", "hypersudoku", "extraregion"], AnyOf(&[Rule::DISTINCT])),
    (&["asterisk", "girandola", "argyle", "centerdot", "centredot"], AnyOf(&[Rule::DISTINCT])),
    (&["skyscraper"], AnyOf(&[Rule::SKYSCRAPER, Rule::HIDDEN_SKYSCRAPER])),
    (&["xsum"], AnyOf(&[Rule::X_SUM])),
    (&["zipper"], AnyOf(&[Rule::ZIPPER])),
    (&["entropic"], AnyOf(&[Rule::ENTROPIC, Rule::GLOBAL_ENTROPY])),
    (&["nabner"], AnyOf(&[Rule::NABNER])),
    (&["fortress"], AnyOf(&[Rule::MINIMUM, Rule::MAXIMUM])),
    (&["lockout"], AnyOf(&[Rule::LOCKOUT])),
    (&["modularline"], AnyOf(&[Rule::MODULAR])),
    (&["numberedroom"], AnyOf(&[Rule::NUMBERED_ROOM])),
    (&["countingcircle"], AnyOf(&[Rule::COUNTING_CIRCLES])),
    (&["globalentropy"], AnyOf(&[Rule::GLOBAL_ENTROPY])),
    (&["antiqueen", "magicsquare"], Nothing),
];

/// A key or a heading with one of these in it states a rule, and does not merely mention one.
const RULE_KEYS: &str = "thermo arrow jigsaw knight antiking kropki sandwich renban whisper palindrome disjoint windoku \
                         littlekiller kenken futoshiki sudokux xsudoku killerx region consecutive inequalit";

impl AppliedBy {
    fn is_in(self, puzzle: &Puzzle) -> bool {
        let has = |rules: &[Rule]| puzzle.constraints().iter().any(|constraint| rules.contains(&constraint.rule()));
        match self {
            AnyOf(rules) => has(rules),
            Cages => !puzzle.cages().is_empty() || has(&[Rule::SUM, Rule::CALC, Rule::LITTLE_KILLER]),
            // One diagonal alone is a `distinct` constraint.
            Diagonals => puzzle.geometry().has_diagonals() || has(&[Rule::DISTINCT]),
            Regions => puzzle.has_regions(),
            Nothing => false,
        }
    }
}

/// Whether a key or a heading, which may run words together, names such a rule.
pub(crate) fn names_a_variant(key: &str) -> bool {
    let key = key.to_lowercase().replace(['_', ' ', '-'], "");
    RULE_KEYS.split(' ').any(|stem| key.contains(stem))
}

/// The rules that text names, each in one word or two.
fn named_rules(text: &str) -> impl Iterator<Item = (&'static str, AppliedBy)> {
    let words = text.split(|c: char| !c.is_ascii_alphabetic()).filter(|word| !word.is_empty());
    // No name is this short, which spares labels such as `P12` the search.
    let pairs = words.chain([""]).tuple_windows().filter(|(word, next)| word.len() + next.len() > 3);
    pairs.filter_map(|(word, next)| {
        let initial = word.as_bytes()[0].to_ascii_lowercase();
        let names =
            RULE_NAMES.iter().flat_map(|&(names, applied_by)| names.iter().map(move |&name| (name, applied_by)));
        // Of `killer` and `killerx`, the longer says more.
        names.rev().find(|(name, _)| name.as_bytes()[0] == initial && spells(name, word, next))
    })
}

/// Whether a word, alone or with the next, is this name or its plural.
fn spells(name: &str, word: &str, next: &str) -> bool {
    let is = |word: &str, name: &str| {
        word.eq_ignore_ascii_case(name)
            || word.strip_suffix(['s', 'S']).is_some_and(|one| one.eq_ignore_ascii_case(name))
    };
    is(word, name) || name.split_at_checked(word.len()).is_some_and(|(start, rest)| is(word, start) && is(next, rest))
}

/// The first rule that text names.
pub(crate) fn named_rule(text: &str) -> Option<&'static str> {
    named_rules(text).next().map(|(name, _)| name)
}

/// What a `kind` of text beside the puzzle, such as its title, names that the puzzle does not apply.
pub(crate) fn unapplied_in(kind: &str, text: &str, puzzle: &Puzzle) -> Option<String> {
    let (name, _) = named_rules(text).find(|(_, applied_by)| !applied_by.is_in(puzzle))?;
    Some(format!("{name}, named in the {kind} `{}`", excerpt(text)))
}

/// Whether text has a piece of some format's clues: a cell's name, or the marks of another program's string.
pub(crate) fn has_clue(text: &str) -> bool {
    text.split(|c: char| !c.is_ascii_alphanumeric()).any(|word| read_cell(word).is_some())
        || ["~R", ":k:", "SumoCueV1"].iter().any(|mark| text.contains(mark))
        || (text.contains('^') && text.matches(['<', '>', '^']).count() >= 8)
}

/// Whether a field beside a puzzle may hold a rule. Ids, ratings and solutions are told at a glance.
#[inline]
pub(crate) fn may_hold_rule(field: &[u8]) -> bool {
    let is_numeric = field.iter().fold(0, |highest, &byte| byte.max(highest)) < b'<';
    !is_numeric && {
        let text = String::from_utf8_lossy(field);
        has_clue(&text) || named_rule(&text).is_some()
    }
}

/// Whether a key that no reader knows may state a rule, other than by naming one. `value` is its JSON text.
///
/// Numbers and short texts, such as an id, a date or a source, only describe the puzzle.
pub(crate) fn may_state_rule(key: &str, value: &str) -> bool {
    const ABOUT_RULES: [&str; 5] = ["rule", "variant", "constraint", "instruction", "restriction"];
    const NO_FURTHER_RULE: [&str; 6] = ["classic", "standard", "normal", "none", "sudoku", "killer"];
    const FEWEST_WORDS_OF_PROSE: usize = 5;
    let Some(text) = value.strip_prefix('"').and_then(|text| text.strip_suffix('"')) else {
        return value == "true" || value.starts_with(['[', '{']);
    };
    let key = key.to_lowercase();
    let is_about_rules = ABOUT_RULES.iter().any(|word| key.contains(word));
    let words = text.split(' ').filter(|word| word.starts_with(char::is_alphabetic));
    (is_about_rules && !NO_FURTHER_RULE.iter().any(|word| word.eq_ignore_ascii_case(text)))
        || words.count() >= FEWEST_WORDS_OF_PROSE
        || has_clue(text)
}
