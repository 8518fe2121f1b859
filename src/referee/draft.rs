//! Adding an entry: checked first, and signed after.

use std::fmt;

use super::replay::Replay;
use super::view::Moment;
use super::{Match, Refusal, View, packing};
use crate::game::IllegalMove;
use crate::log::{Link, Salt, SecretKey};
use crate::notation::Entry;

/// A legal entry that is not signed yet.
pub struct Draft<'a> {
    game: &'a Match,
    key: &'a SecretKey,
    entry: Entry,
    text: String,
    link: Option<Link>,
    before: Replay,
    after: Replay,
}

impl Match {
    /// Checks an entry as a person types it, and signs nothing yet.
    #[doc(hidden)]
    pub fn draft<'a>(&'a self, key: &'a SecretKey, typed: &str) -> Result<Draft<'a>, Refusal> {
        self.draft_with(key, |replay| replay.resolve(typed))
    }

    /// Checks an entry, and signs nothing yet.
    pub(crate) fn draft_entry<'a>(&'a self, key: &'a SecretKey, entry: &Entry) -> Result<Draft<'a>, Refusal> {
        self.draft_with(key, |_| Ok(entry.clone()))
    }

    /// `choose` is given the game with its pending roll settled.
    fn draft_with<'a>(
        &'a self,
        key: &'a SecretKey,
        choose: impl FnOnce(&Replay) -> Result<Entry, IllegalMove>,
    ) -> Result<Draft<'a>, Refusal> {
        self.may_enter(key.public())?;
        let link = self.log.next_link(key);
        if link.is_some_and(|link| !self.log.link_follows(&link)) {
            let message = "You joined this game with another program, and only that program can roll your dice. Go \
                 on playing there.";
            return Err(IllegalMove::new(message.to_owned()).into());
        }
        let mut before = self.replay.clone();
        before.settle(&self.log, link.as_ref());
        let entry = choose(&before)?;
        let mut after = before.clone();
        after.enter(&self.log.header, &entry)?;
        Ok(Draft { game: self, key, text: entry.to_string(), entry, link, before, after })
    }

    /// Checks, appends and signs an entry. `salt` is used only if the entry takes a seat.
    pub fn play(&self, key: &SecretKey, typed: &str, salt: Salt) -> Result<Self, Refusal> {
        Ok(self.draft(key, typed)?.sign(salt))
    }
}

/// Leaves out the link, which is secret until the entry is signed.
impl fmt::Debug for Draft<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Draft({})", self.entry)
    }
}

impl<'a> Draft<'a> {
    /// The entry in its canonical spelling.
    pub fn entry(&self) -> &str {
        &self.text
    }

    /// The entry.
    pub(crate) fn as_entry(&self) -> &Entry {
        &self.entry
    }

    /// The game as it would stand.
    pub fn view(&self) -> View<'a> {
        View { game: self.game, replay: self.after.clone(), moment: Moment::Unsigned }
    }

    /// The game with the entry appended and signed. `salt` is used only if the entry takes a seat.
    #[doc(hidden)]
    pub fn sign(self, salt: Salt) -> Match {
        let mut log = self.game.log.clone();
        log.append(&self.text, self.key, salt, self.link);
        let mut ranks = self.game.ranks.clone();
        if let Some(ranks) = &mut ranks {
            packing::rank_entry(&self.before.position, &self.entry, ranks);
        }
        Match { ranks, riders: self.game.riders.clone(), ..Match::new(log, self.after) }
    }
}
