//! The text round what may be broken logs, kept until it is known whether they need it.

use std::ops::Range;

/// How far from its start the rest of a broken log is looked for.
pub const REACH: usize = 64 << 10;
const MOST_BYTES: usize = 64 << 20;

/// Stretches of many passages, each on a line of its own. A *position* is an offset into it.
#[derive(Debug, Default)]
pub struct Transcript {
    bytes: Vec<u8>,
    /// Where each stretch starts, and the field of its passage.
    stretches: Vec<(usize, u64)>,
    /// What the last stretch holds of the current passage.
    covered: Option<Range<usize>>,
    /// How much more of the coming passages is wanted.
    wanted: usize,
}

impl Transcript {
    pub fn bytes(&self) -> &[u8] {
        &self.bytes
    }

    /// The field of the passage that a position is in.
    pub fn field_at(&self, position: usize) -> u64 {
        let stretches_before = self.stretches.partition_point(|&(start, _)| start <= position);
        stretches_before.checked_sub(1).map_or(0, |last| self.stretches[last].1)
    }

    /// Where an offset of the current passage is, if the last stretch holds it.
    pub fn position_of(&self, offset: usize) -> Option<usize> {
        let covered = self.covered.as_ref().filter(|covered| covered.contains(&offset))?;
        Some(self.bytes.len() - (covered.end - offset))
    }

    /// Goes on to another passage, whose start may continue a log of the last.
    pub fn begin(&mut self, text: &[u8], field: u64) {
        self.covered = None;
        let wanted = std::mem::take(&mut self.wanted);
        if wanted > 0 {
            self.cover(text, field, 0..wanted);
        }
    }

    /// Keeps this range of the current passage, which may reach past its end, and returns the position of its start.
    pub fn cover(&mut self, text: &[u8], field: u64, range: Range<usize>) -> Option<usize> {
        if self.bytes.len() + range.len() > MOST_BYTES {
            return None;
        }
        let mut covered = match self.covered.take() {
            Some(covered) if (covered.start..=covered.end).contains(&range.start) => covered,
            _ => {
                self.bytes.push(b'\n');
                self.stretches.push((self.bytes.len(), field));
                range.start..range.start
            }
        };
        let position = self.bytes.len() - (covered.end - range.start);
        let end = range.end.clamp(covered.end, text.len());
        self.bytes.extend(&text[covered.end..end]);
        covered.end = end;
        self.covered = Some(covered);
        self.wanted = self.wanted.max(range.end.saturating_sub(text.len() + 1));
        Some(position)
    }
}
