//! Digits of mixed radix as bytes, in linear time and with almost no bits wasted.
//!
//! The reader holds a `value` below a `range`. It takes in bytes until the range is at least 256 times the
//! next radix, then divides the digit out. The writer runs those steps backwards.

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Digit {
    pub value: u32,
    pub radix: u32,
}

fn needs_byte(range: u64, radix: u32) -> bool {
    radix > 1 && range < 256 * u64::from(radix)
}

pub fn write_digits(digits: &[Digit]) -> Vec<u8> {
    let mut range = 1;
    let mut bytes_before = Vec::with_capacity(digits.len());
    for digit in digits {
        let mut count = 0u8;
        while needs_byte(range, digit.radix) {
            (range, count) = (range << 8, count + 1);
        }
        range /= u64::from(digit.radix);
        bytes_before.push(count);
    }
    let (mut value, mut bytes) = (0u64, Vec::new());
    for (digit, &count) in digits.iter().zip(&bytes_before).rev() {
        value = value * u64::from(digit.radix) + u64::from(digit.value);
        for _ in 0..count {
            bytes.push(value as u8);
            value >>= 8;
        }
    }
    bytes.reverse();
    bytes
}

pub struct DigitReader<'a> {
    bytes: std::slice::Iter<'a, u8>,
    value: u64,
    range: u64,
}

impl<'a> DigitReader<'a> {
    pub fn new(bytes: &'a [u8]) -> Self {
        Self { bytes: bytes.iter(), value: 0, range: 1 }
    }

    /// `None` if the bytes run out, or are not what the writer makes.
    pub fn read(&mut self, radix: u32) -> Option<Digit> {
        while needs_byte(self.range, radix) {
            self.value = self.value << 8 | u64::from(*self.bytes.next()?);
            self.range <<= 8;
        }
        let value = self.value.checked_rem(radix.into())? as u32;
        self.value /= u64::from(radix);
        self.range /= u64::from(radix);
        (self.value < self.range).then_some(Digit { value, radix })
    }

    /// Whether nothing is left over, which makes the bytes the one spelling of their digits.
    pub fn is_spent(&self) -> bool {
        self.value == 0 && self.bytes.len() == 0
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;
    use proptest::test_runner::RngSeed;

    use super::*;

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

        #[test]
        fn digits_come_back_and_cost_little_more_than_their_bits(raw in prop::collection::vec((any::<u32>(), 1..5000u32), 0..300)) {
            let digits: Vec<Digit> = raw.iter().map(|&(value, radix)| Digit { value: value % radix, radix }).collect();
            let bytes = write_digits(&digits);
            let mut reader = DigitReader::new(&bytes);
            for digit in &digits {
                prop_assert_eq!(reader.read(digit.radix), Some(*digit));
            }
            prop_assert!(reader.is_spent());
            let bits: f64 = digits.iter().map(|digit| f64::from(digit.radix).log2()).sum();
            prop_assert!(8.0 * bytes.len() as f64 <= bits + 18.0);
        }
    }
}
