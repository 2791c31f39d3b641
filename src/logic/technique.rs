//! The names of the techniques.

use std::fmt;
use std::ops::RangeInclusive;

use serde::{Serialize, Serializer};

use super::scale::Rating;

macro_rules! techniques {
    ($($variant:ident $name:literal ($ratings:expr) $summary:literal,)*) => {
        /// A kind of deduction.
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        #[non_exhaustive]
        pub enum Technique {
            $(#[doc = $summary] $variant,)*
        }

        impl Technique {
            /// Every technique.
            pub const ALL: &[Self] = &[$(Self::$variant),*];

            /// The name used in output.
            pub fn name(self) -> &'static str {
                match self {
                    $(Self::$variant => $name,)*
                }
            }

            /// The lowest and the highest rating that a step of it can have.
            pub(crate) fn ratings(self) -> RangeInclusive<Rating> {
                match self {
                    $(Self::$variant => $ratings,)*
                }
            }

            /// The idea, in a sentence.
            pub fn summary(self) -> &'static str {
                match self {
                    $(Self::$variant => $summary,)*
                }
            }
        }
    };
}

techniques! {
    FullHouse "full house" (10..=10) "A house with one blank cell lacks only one digit.",
    HiddenSingle "hidden single" (12..=15) "A digit has only one place left in a house.",
    NakedSingle "naked single" (23..=23) "A cell has only one candidate left.",
    Pointing "pointing" (17..=26) "A block's places for a digit lie in one line, so the rest of that line cannot have it.",
    Claiming "claiming" (28..=28) "A line's places for a digit lie in one other house, so the rest of that house cannot have it.",
    NakedPair "naked pair" (30..=30) "Two cells of a house have only two digits between them.",
    NakedTriple "naked triple" (36..=36) "Three cells of a house have only three digits between them.",
    NakedQuad "naked quad" (50..=50) "Four cells of a house have only four digits between them.",
    HiddenPair "hidden pair" (20..=34) "Two digits have only two places in a house.",
    HiddenTriple "hidden triple" (25..=40) "Three digits have only three places in a house.",
    HiddenQuad "hidden quad" (54..=54) "Four digits have only four places in a house.",
    XWing "x-wing" (32..=32) "A digit's places in two lines lie in two crossing lines.",
    Swordfish "swordfish" (38..=38) "A digit's places in three lines lie in three crossing lines.",
    Jellyfish "jellyfish" (52..=52) "A digit's places in four lines lie in four crossing lines.",
    Skyscraper "skyscraper" (40..=40) "Two parallel lines each have two places for a digit, and two of those see each other.",
    TwoStringKite "two-string kite" (41..=41) "A row and a column each have two places for a digit, and two of those see each other.",
    TurbotFish "turbot fish" (41..=43) "Two houses each have two places for a digit, and two of those see each other.",
    EmptyRectangle "empty rectangle" (43..=43) "A block's places for a digit lie in one row and one column, and a second house links to them.",
    XChain "x-chain" (54..=61) "Houses with two places, or groups of places, for one digit link into a chain.",
    FinnedXWing "finned x-wing" (43..=43) "An X-wing has extra places, its fins, so it rules its digit out only where those are seen.",
    SashimiXWing "sashimi x-wing" (43..=43) "A finned X-wing that lacks one of its corners.",
    FinnedSwordfish "finned swordfish" (68..=68) "A swordfish has extra places, its fins, so it rules its digit out only where those are seen.",
    SashimiSwordfish "sashimi swordfish" (69..=69) "A finned swordfish with a line that has only one place besides its fins.",
    FinnedJellyfish "finned jellyfish" (74..=74) "A jellyfish has extra places, its fins, so it rules its digit out only where those are seen.",
    SashimiJellyfish "sashimi jellyfish" (75..=75) "A finned jellyfish with a line that has only one place besides its fins.",
    RemotePair "remote pair" (40..=54) "Cells with the same two candidates form a chain whose ends hold both digits.",
    SimpleColouring "simple colouring" (54..=57) "Houses with two places for a digit split those places into two colours, of which one is true.",
    Medusa "3D Medusa" (70..=73) "Either-ors in cells and in houses split candidates into two colours, of which one is true.",
    WWing "w-wing" (64..=64) "Two cells have the same two candidates, and a house keeps them from both taking one of those.",
    SueDeCoq "Sue de Coq" (62..=70) "Cells where a line and a block cross, with some of each, have as many digits as cells and can repeat none.",
    AlsXz "ALS-XZ" (75..=79) "Two groups of cells each have one digit to spare, and cannot both hold a digit that they share.",
    XyWing "xy-wing" (42..=42) "Three cells with two candidates each force a digit into one of two of them.",
    XyzWing "xyz-wing" (44..=44) "Three cells with three digits between them must hold one of those digits.",
    WxyzWing "wxyz-wing" (55..=56) "Four cells with four digits between them must hold one of those digits.",
    LargeWing "large wing" (62..=66) "Five or six cells with as many digits between them must hold one of those digits.",
    UniqueRectangle "unique rectangle" (45..=48) "Four corners cannot hold just two digits, which could swap for a second solution.",
    UniqueLoop "unique loop" (46..=53) "A loop of cells cannot hold just two digits, which could swap for a second solution.",
    BivalueGrave "bivalue grave" (56..=61) "A grid with one solution cannot come down to two candidates in every cell and house.",
    XyLoop "xy-loop" (65..=74) "Cells with two candidates each form a loop that can be filled in only two ways.",
    AlternatingChain "alternating chain" (70..=79) "Both sides of an either-or lead, link by link, to the same conclusion.",
    Nishio "nishio" (75..=84) "Placing a digit would leave a house with no place for that same digit.",
    ForcingChain "forcing chain" (80..=89) "Every option for a cell or a house leads, link by link, to the same conclusion.",
    CageLastCell "last cell of a cage" (11..=11) "A cage's last blank cell makes up its sum.",
    CageCombinations "cage combinations" (23..=23) "Only certain sets of digits add up to a cage's sum.",
    PrunedCombinations "pruned combinations" (24..=40) "A cage's combinations must fit the candidates of its cells.",
    LockedCageDigit "locked cage digit" (29..=52) "A cage must hold a digit, so cells that see all its places there cannot.",
    ConfinedDigit "confined digit" (38..=54) "A house's places for a digit lie in one cage or clue, which must then hold it.",
    Innie "innie" (23..=32) "Whole houses have a known total, and their cages cover all but one cell.",
    Outie "outie" (23..=32) "Whole houses have a known total, and their cages spill into one cell.",
    Innies "innies" (31..=69) "Whole houses have a known total, which gives the sum of the cells that their cages leave over.",
    Outies "outies" (31..=69) "Whole houses have a known total, which gives the sum of the cells that their cages spill into.",
    CageSplit "cage split" (31..=69) "The total of whole houses cuts a cage into two parts, each with a known sum.",
    SumBounds "sum bounds" (46..=68) "The least and the most that the other cells of a sum can make put limits on a cell.",
    ConflictingCombinations "conflicting combinations" (42..=66) "A combination would leave nothing for a cell or a cage that it sees.",
    KillerPair "killer pair" (44..=70) "Two cages or cells of a house each need one of the same two digits, which uses up both.",
    InnieOutieDifference "innie-outie difference" (48..=70) "Cells inside and outside whole houses differ by a known amount.",
    RefutedAssumption "refuted assumption" (85..=94) "Assuming a digit leads to a contradiction.",
    RefutedByCases "assumption refuted by cases" (95..=120) "Assuming a digit leads to a contradiction in every case that follows.",
    ClueLimits "clue limits" (11..=16) "A clue rules digits out of a cell, whatever the other cells hold.",
    Factors "factors" (22..=22) "Each digit of a product must divide it.",
    ClueCombinations "clue combinations" (23..=40) "A candidate must fit some way of filling a clue.",
    LockedClueDigit "locked clue digit" (29..=41) "A clue must hold a digit, so cells that see all its places there cannot.",
    CommonPeers "common peers" (31..=31) "A cell that sees all of a house's places for a digit cannot have it.",
    Leftovers "law of leftovers" (27..=37) "Some lines hold the same digits as so many regions, so the cells that they do not share match.",
    UnequalCells "innie-outie unequal" (56..=56) "An innie and an outie see each other, so the third cell of their difference cannot make them equal.",
    LockedDifferenceDigit "locked difference digit" (75..=76) "A digit must be in some cells of an innie-outie difference.",
    KillerTriple "killer triple" (67..=70) "Cages, clues and cells of a house need three digits between them, which uses up all three.",
    HiddenKillerPair "hidden killer pair" (67..=70) "A house's cages, clues and cells have only just room for two of its digits.",
    HiddenKillerTriple "hidden killer triple" (67..=70) "A house's cages, clues and cells have only just room for three of its digits.",
    CombinedCages "combined cages" (66..=66) "Two cages of a house share no digit, which leaves few combinations for both together.",
    Parity "parity" (68..=71) "A house has only so many odd digits, and so many even ones, for its cages and clues.",
    HighLow "high and low" (68..=71) "A house has only so many high digits, and so many low ones, for its cages and clues.",
    DeniedDigit "denied digit" (71..=79) "Every combination that is not blocked holds a digit, in cells that one cell sees.",
    BlockedCombinations "blocked combinations" (71..=79) "Each combination that has a digit in a cell leaves nothing for a neighbour.",
    CrowdedDigit "crowded digit" (71..=76) "Some ways to fill a cage or a clue leave a house no place for a digit.",
    LinkedClues "linked clues" (65..=65) "A candidate must fit some way of filling a whole line, or clues that meet, at once.",
    SameDigit "same digit" (69..=72) "Some cells hold the same digit, which must suit them all.",
    ExtremeTotals "extreme totals" (72..=79) "Several clues together can only just be low enough, or high enough, with no repeat in a house.",
    ClueSums "sum across clues" (72..=79) "Whole houses less the cages and clues in them leave cells that can only just make their total.",
    SetEquivalence "set equivalence" (72..=79) "Two sets of as many houses hold the same digits, and so do the cells that they do not share.",
}

impl Technique {
    /// The name as a heading. The letters of a wing stand for digits, and are all capitals.
    ///
    /// ```
    /// use sumoku::logic::Technique;
    ///
    /// assert_eq!(Technique::NakedPair.title(), "Naked pair");
    /// assert_eq!(Technique::WxyzWing.title(), "WXYZ-wing");
    /// ```
    pub fn title(self) -> String {
        let letters = self.name().find(|letter| !('w'..='z').contains(&letter)).unwrap_or(0);
        let (start, rest) = self.name().split_at(letters.max(1));
        start.to_uppercase() + rest
    }

    /// Whether it only writes in the one digit that a cell, a house or a cage has left.
    pub fn is_single(self) -> bool {
        matches!(self, Self::FullHouse | Self::HiddenSingle | Self::NakedSingle | Self::CageLastCell)
    }

    /// Whether it is a single, or the pencilling that a player does without needing an idea.
    pub fn is_routine(self) -> bool {
        use Technique::*;
        self.is_single()
            || matches!(self, CageCombinations | PrunedCombinations | ClueLimits | Factors | ClueCombinations)
    }

    /// Whether it is one of those that take long to look for, which are listed last.
    pub(super) fn is_break_in(self) -> bool {
        self as usize >= Self::LockedDifferenceDigit as usize
    }

    /// Whether it reasons from a cage or a constraint. Those that are listed before the first such never do.
    pub(crate) fn needs_clues(self) -> bool {
        let is_general =
            matches!(self, Self::RefutedAssumption | Self::RefutedByCases | Self::CommonPeers | Self::Leftovers);
        self as usize >= Self::CageLastCell as usize && !is_general
    }
}

impl Serialize for Technique {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.name())
    }
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
