//! Choices: a player's signed word on which branch they play. An entry's signature cannot say that, since a promised
//! answer and a move that is only asked for have the same.

use std::collections::BTreeMap;

use super::Match;
use crate::log::{Choice, Rider, RiderError, Seat, SecretKey, Signature};

/// How many of a player's take-backs a game may have turned down. Each goes with all their later messages.
pub(crate) const MOST_REFUSED_REQUESTS: usize = 20;
/// What other riders leave free: room for those, and for each seat's newest choice and two refusals.
pub(super) const CHOICE_BYTES: usize = (MOST_REFUSED_REQUESTS + 6) * 160;

/// Those that lie on one log's branch, all verified.
pub(super) type Choices = BTreeMap<Choice, Signature>;

impl Match {
    pub(super) fn attach_choice(&mut self, choice: Choice, signature: Signature) -> Result<(), RiderError> {
        let hash = self.log.choice_hash(choice);
        if !hash.is_some_and(|hash| self.is_signed_by(choice.seat, &hash, &signature)) {
            return Err(RiderError::False("a choice between two versions"));
        }
        self.riders.choices.insert(choice, signature);
        Ok(())
    }

    pub(super) fn adopt_choices(&mut self, other: &Self) {
        if !other.riders.choices.is_empty() {
            let shared = self.log.entries_shared_with(&other.log);
            self.riders.choices.extend(other.riders.choices.iter().filter(|(it, _)| it.entry <= shared));
        }
    }

    pub(crate) fn sign_choice(&mut self, key: &SecretKey, choice: Choice) {
        self.riders.choices.extend(self.log.choice_hash(choice).map(|hash| (choice, key.sign(&hash))));
    }

    pub(crate) fn retain_choices(&mut self, is_kept: impl Fn(&Choice) -> bool) {
        self.riders.choices.retain(|choice, _| is_kept(choice));
    }

    /// Up to which entry this seat has said that it plays this log.
    pub(crate) fn chosen_through(&self, seat: Seat) -> usize {
        self.riders.choices.keys().rfind(|choice| choice.seat == seat).map_or(0, |choice| choice.entry)
    }

    /// From the entry's signer it means that any other move there was only asked for. From the other it is a refusal.
    pub(crate) fn says_it_stays(&self, seat: Seat, entry: usize) -> bool {
        self.riders.choices.contains_key(&Choice { seat, entry, stays: true })
    }

    /// How much of this log a seat plays: all but their own request, or an ending that has no result.
    pub(crate) fn entries_played_by(&self, seat: Seat, has_result: bool) -> usize {
        let is_own_request = self.undecided_takeback().is_some() && self.log.last_seat() == seat;
        self.log.entries().len() - usize::from(!has_result && (self.is_complete() || is_own_request))
    }

    /// Whether a choice says anything that its signer's newest does not.
    fn is_worth_sending(&self, choice: &Choice) -> bool {
        let newest = self.chosen_through(choice.seat);
        match choice.stays {
            false => choice.entry == newest && !self.says_it_stays(choice.seat, newest),
            true => self.log.seat_of(choice.entry - 1) == choice.seat || newest < choice.entry + 3,
        }
    }

    /// Those that are sent, the newest first, as far as they fit.
    pub(super) fn choice_text(&self, mut room: usize) -> String {
        let mut choices: Vec<_> =
            self.riders.choices.iter().filter(|(it, _)| self.is_worth_sending(it)).collect();
        choices.sort_by_key(|(choice, _)| std::cmp::Reverse(choice.entry));
        let fits = |text: &String| room.checked_sub(text.len()).map(|left| room = left).is_some();
        choices.into_iter().map(text_of).take_while(fits).collect()
    }

    pub(super) fn all_choice_texts(&self) -> impl Iterator<Item = String> {
        self.riders.choices.iter().map(text_of)
    }
}

fn text_of((choice, signature): (&Choice, &Signature)) -> String {
    Rider::Choice(*choice, *signature).to_string()
}
