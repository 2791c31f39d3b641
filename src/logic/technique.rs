//! The names of the techniques.

use std::fmt;

macro_rules! techniques {
    ($($variant:ident $name:literal $summary:literal,)*) => {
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
    FullHouse "full house" "A house with one blank cell lacks only one digit.",
    HiddenSingle "hidden single" "A digit has only one place left in a house.",
    NakedSingle "naked single" "A cell has only one candidate left.",
    Pointing "pointing" "A block's places for a digit lie in one line, so the rest of that line cannot have it.",
    Claiming "claiming" "A line's places for a digit lie in one other house, so the rest of that house cannot have it.",
    NakedPair "naked pair" "Two cells of a house have only two digits between them.",
    NakedTriple "naked triple" "Three cells of a house have only three digits between them.",
    NakedQuad "naked quad" "Four cells of a house have only four digits between them.",
    HiddenPair "hidden pair" "Two digits have only two places in a house.",
    HiddenTriple "hidden triple" "Three digits have only three places in a house.",
    HiddenQuad "hidden quad" "Four digits have only four places in a house.",
    XWing "x-wing" "A digit's places in two lines lie in two crossing lines.",
    Swordfish "swordfish" "A digit's places in three lines lie in three crossing lines.",
    Jellyfish "jellyfish" "A digit's places in four lines lie in four crossing lines.",
    Skyscraper "skyscraper" "Two parallel lines each have two places for a digit, and two of those see each other.",
    TwoStringKite "two-string kite" "A row and a column each have two places for a digit, and two of those see each other.",
    TurbotFish "turbot fish" "Two houses each have two places for a digit, and two of those see each other.",
    EmptyRectangle "empty rectangle" "A block's places for a digit lie in one row and one column, and a second house links to them.",
    XChain "x-chain" "Houses with two places, or groups of places, for one digit link into a chain.",
    XyWing "xy-wing" "Three cells with two candidates each force a digit into one of two of them.",
    XyzWing "xyz-wing" "Three cells with three digits between them must hold one of those digits.",
    WxyzWing "wxyz-wing" "Four cells with four digits between them must hold one of those digits.",
    LargeWing "large wing" "Five or six cells with as many digits between them must hold one of those digits.",
    UniqueRectangle "unique rectangle" "Four corners cannot hold just two digits, which could swap for a second solution.",
    UniqueLoop "unique loop" "A loop of cells cannot hold just two digits, which could swap for a second solution.",
    BivalueGrave "bivalue grave" "A grid with one solution cannot come down to two candidates in every cell and house.",
    XyLoop "xy-loop" "Cells with two candidates each form a loop that can be filled in only two ways.",
    AlternatingChain "alternating chain" "Both sides of an either-or lead, link by link, to the same conclusion.",
    Nishio "nishio" "Placing a digit would leave a house with no place for that same digit.",
    ForcingChain "forcing chain" "Every option for a cell or a house leads, link by link, to the same conclusion.",
    CageLastCell "last cell of a cage" "A cage's last blank cell makes up its sum.",
    CageCombinations "cage combinations" "Only certain sets of digits add up to a cage's sum.",
    PrunedCombinations "pruned combinations" "A cage's combinations must fit the candidates of its cells.",
    LockedCageDigit "locked cage digit" "A cage must hold a digit, so cells that see all its places there cannot.",
    ConfinedDigit "confined digit" "A house's places for a digit lie in one cage, so the cage must hold it.",
    Innie "innie" "Whole houses have a known total, and their cages cover all but one cell.",
    Outie "outie" "Whole houses have a known total, and their cages spill into one cell.",
    Innies "innies" "Whole houses have a known total, which gives the sum of the cells that their cages leave over.",
    Outies "outies" "Whole houses have a known total, which gives the sum of the cells that their cages spill into.",
    CageSplit "cage split" "The total of whole houses cuts a cage into two parts, each with a known sum.",
    SumBounds "sum bounds" "The least and the most that the other cells of a sum can make put limits on a cell.",
    ConflictingCombinations "conflicting combinations" "A combination would leave nothing for a cell or a cage that it sees.",
    KillerPair "killer pair" "Two cages or cells of a house each need one of the same two digits, which uses up both.",
    InnieOutieDifference "innie-outie difference" "Cells inside and outside whole houses differ by a known amount.",
    RefutedAssumption "refuted assumption" "Assuming a digit leads to a contradiction.",
    RefutedByCases "assumption refuted by cases" "Assuming a digit leads to a contradiction in every case that follows.",
}

impl fmt::Display for Technique {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
