/// What a game counts for each side, so that a review can say what a move would have won.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Tally {
    pub(crate) noun: &'static str,
    pub(crate) counts: [i32; 2],
    /// The [advantage](super::Game::advantage) of a side that is clearly ahead, though it has not won yet.
    pub(crate) clear_lead: i32,
}

impl Tally {
    pub(crate) const USUAL_CLEAR_LEAD: i32 = 1800;

    /// How many of something, such as a "point" or a "piece", the first side has and the second.
    pub fn new(noun: &'static str, counts: [i32; 2]) -> Self {
        Self { noun, counts, clear_lead: Self::USUAL_CLEAR_LEAD }
    }

    pub(crate) fn with_clear_lead(self, clear_lead: i32) -> Self {
        Self { clear_lead, ..self }
    }
}
