//! The command line: a table's name, numbers, and names of games.

use pbm::game::Rules;

pub struct Arguments {
    pub table: Option<String>,
    numbers: Vec<u64>,
    games: Vec<&'static Rules>,
}

impl Arguments {
    pub fn read() -> Self {
        let mut arguments = Self { table: None, numbers: Vec::new(), games: Vec::new() };
        // Cargo adds `--bench`.
        for word in std::env::args().skip(1).filter(|word| word != "--bench") {
            match (word.parse(), pbm::games::named(&word)) {
                (Ok(number), _) => arguments.numbers.push(number),
                (_, Some(rules)) => arguments.games.push(rules),
                _ if arguments.table.is_none() => arguments.table = Some(word),
                _ => panic!("\"{word}\" is neither a number nor a game"),
            }
        }
        arguments
    }

    pub fn number(&self, index: usize, default: u64) -> u64 {
        self.numbers.get(index).copied().unwrap_or(default)
    }

    /// The games that were named, or else all of them.
    pub fn games(&self) -> &[&'static Rules] {
        if self.games.is_empty() { pbm::games::ALL } else { &self.games }
    }
}
