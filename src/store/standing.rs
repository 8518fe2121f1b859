use super::StoredGame;
use crate::log::{Log, Relation};

/// How a log stands to the stored one of its game.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub enum Standing {
    /// It brings news, after this many entries that were known.
    Newer {
        known: usize,
    },
    Same,
    Older,
    /// It parts from the stored log at this entry, counted from 1.
    Forks {
        entry: usize,
    },
}

impl Standing {
    pub fn of(log: &Log, stored: Option<&StoredGame>) -> Self {
        let Some(stored) = stored else { return Self::Newer { known: 0 } };
        let known = stored.log.entries().len();
        let answers_replaced_turn = || {
            stored
                .replaced
                .iter()
                .flat_map(|text| text.parse())
                .any(|old| log.relation_to(&old) == Relation::Extends)
        };
        match log.relation_to(&stored.log) {
            Relation::Extends => Self::Newer { known },
            Relation::Same => Self::Same,
            Relation::Older => Self::Older,
            Relation::Forks { .. } if answers_replaced_turn() => Self::Newer { known },
            Relation::Forks { entry, .. } => Self::Forks { entry },
            Relation::Unrelated => Self::Forks { entry: 0 },
        }
    }
}
