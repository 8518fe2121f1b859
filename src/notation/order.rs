use std::fmt;
use std::str::FromStr;

use super::{Cell, NotationError};

const LONGEST_WORD: usize = 15;

/// One instruction within a turn.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub enum Order {
    /// An order with no cell, such as `pass`.
    Word(Word),
    /// One or more cells, such as `C2` or `C2-C3xD5`.
    Path(Path),
}

/// One to fifteen small letters.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Word([u8; LONGEST_WORD]);

/// A cell on a path, with the sign that leads to it.
#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub struct Step {
    /// Where the step goes.
    pub cell: Cell,
    /// True after `x`. False after `-`, and for a path's first cell.
    pub takes: bool,
}

/// Up to 26 cells joined by `-` and `x`.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Path {
    // Unused steps are zero, which sorts before every cell, so the derived order is reading order.
    steps: [Step; Path::LONGEST],
    len: u8,
}

impl Order {
    /// The order that is this word.
    ///
    /// # Panics
    /// If `word` is not one to fifteen small letters.
    pub fn word(word: &str) -> Self {
        Self::Word(Word::new(word).expect("a game's words are one to fifteen small letters"))
    }

    /// The order's cells, unless it is a word.
    pub fn path(&self) -> Option<&Path> {
        match self {
            Self::Path(path) => Some(path),
            Self::Word(_) => None,
        }
    }
}

impl Word {
    pub(super) fn new(text: &str) -> Option<Self> {
        let mut letters = [0; LONGEST_WORD];
        letters.get_mut(..text.len())?.copy_from_slice(text.as_bytes());
        (!text.is_empty() && text.bytes().all(|b| b.is_ascii_lowercase())).then_some(Self(letters))
    }

    /// The word itself.
    #[doc(hidden)]
    pub fn as_str(&self) -> &str {
        std::str::from_utf8(&self.0).unwrap_or_default().trim_end_matches('\0')
    }
}

impl Path {
    /// A Draughtagons piece that takes all 25 enemies one by one visits 26 cells.
    pub(crate) const LONGEST: usize = 26;

    /// The path of one cell.
    #[inline]
    pub fn at(cell: Cell) -> Self {
        let mut steps = [Step::default(); Self::LONGEST];
        steps[0].cell = cell;
        Self { steps, len: 1 }
    }

    /// This path, then `-cell`.
    ///
    /// # Panics
    /// If the path already has 26 cells.
    #[inline]
    pub fn to(self, cell: Cell) -> Self {
        self.then(Step { cell, takes: false })
    }

    /// This path, then `xcell`.
    ///
    /// # Panics
    /// If the path already has 26 cells.
    #[inline]
    pub fn taking(self, cell: Cell) -> Self {
        self.then(Step { cell, takes: true })
    }

    #[inline]
    pub(crate) fn then(mut self, step: Step) -> Self {
        self.push(step).expect("a path has at most 26 cells");
        self
    }

    #[inline]
    pub(super) fn push(&mut self, step: Step) -> Option<()> {
        *self.steps.get_mut(usize::from(self.len))? = step;
        self.len += 1;
        Some(())
    }

    /// The first cell.
    #[inline]
    pub fn start(&self) -> Cell {
        self.steps[0].cell
    }

    /// The last cell.
    #[inline]
    pub fn end(&self) -> Cell {
        self.steps[usize::from(self.len) - 1].cell
    }

    /// Every cell, the first included.
    #[inline]
    pub fn steps(&self) -> &[Step] {
        &self.steps[..usize::from(self.len)]
    }

    /// The last cell that is not taken: where a piece stands while it removes or attacks another.
    pub(crate) fn stand(&self) -> Cell {
        self.steps().iter().rfind(|step| !step.takes).map_or(self.start(), |step| step.cell)
    }

    /// The last cell, if an `x` leads to it.
    pub(crate) fn target(&self) -> Option<Cell> {
        self.steps().last().filter(|step| step.takes).map(|step| step.cell)
    }

    #[inline]
    fn canonical(mut text: &[u8]) -> Option<Self> {
        let mut path = Self::at(Cell::take(&mut text)?);
        while let [sign @ (b'-' | b'x'), rest @ ..] = text {
            text = rest;
            path.push(Step { cell: Cell::take(&mut text)?, takes: *sign == b'x' })?;
        }
        text.is_empty().then_some(path)
    }
}

impl From<Path> for Order {
    fn from(path: Path) -> Self {
        Self::Path(path)
    }
}

/// Reads the canonical spelling only. [`Turn::typed`](super::Turn::typed) reads what people type.
impl FromStr for Order {
    type Err = NotationError;

    #[inline]
    fn from_str(text: &str) -> Result<Self, NotationError> {
        Path::canonical(text.as_bytes())
            .map(Self::Path)
            .or_else(|| Word::new(text).map(Self::Word))
            .ok_or_else(|| NotationError::new(text, "is not written as a log writes its moves"))
    }
}

impl fmt::Display for Path {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.start())?;
        self.steps()[1..]
            .iter()
            .try_for_each(|step| write!(f, "{}{}", if step.takes { 'x' } else { '-' }, step.cell))
    }
}

impl fmt::Display for Word {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.as_str())
    }
}

impl fmt::Display for Order {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Word(word) => word.fmt(f),
            Self::Path(path) => path.fmt(f),
        }
    }
}

macro_rules! debug_as_notation {
    ($($name:ty),*) => {$(
        impl fmt::Debug for $name {
            fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
                fmt::Display::fmt(self, f)
            }
        }
    )*};
}
debug_as_notation!(Order, Path, Word);
