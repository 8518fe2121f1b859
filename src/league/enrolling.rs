//! Whom an organiser means by the names that they type, and what those people are called in a league.

use super::error::{Cause, LeagueError};
use super::roster::Member;
use crate::log::{PublicKey, is_same_name};
use crate::notation::excerpt;
use crate::player::{Contact, Contacts, Environment, Player, Storage};

/// A name has at most 40 characters, so commas cut it into no more pieces than this.
const MOST_PIECES: usize = 40;

/// The people whom an organiser can name.
struct Candidates {
    contacts: Contacts,
    oneself: Option<Member>,
}

/// What the organiser calls someone is private, so whoever has chosen a name goes by that.
fn public_member(key: PublicKey, nickname: &str, contacts: &Contacts) -> Member {
    Member { name: contacts.public_name_of(key).unwrap_or(nickname).to_owned(), key }
}

impl Candidates {
    /// Everyone who answers to a word. The names that the organiser has chosen come before those that others have.
    fn called(&self, word: &str) -> Vec<Member> {
        let word = word.trim();
        let is_meant = |name: &str, key: PublicKey| is_same_name(name, word) || key.to_string() == word;
        let contacts = self.contacts.all();
        let member = |it: &Contact| public_member(it.key, &it.name, &self.contacts);
        let named = contacts.iter().filter(|it| is_meant(&it.name, it.key)).map(member);
        let mut found: Vec<Member> =
            self.oneself.iter().filter(|me| is_meant(&me.name, me.key)).cloned().chain(named).collect();
        found.dedup_by_key(|it| it.key);
        if found.is_empty() {
            found.extend(contacts.iter().map(member).filter(|it| is_meant(&it.name, it.key)));
        }
        found
    }

    /// A comma may part two names, or be within one. If the list can be read in two ways, it is refused.
    fn listed_in(&self, list: &str) -> Result<Vec<Member>, Cause> {
        let pieces: Vec<&str> = list.split(',').collect();
        // For each count of pieces, up to two ways to read that many.
        let mut readings: Vec<Vec<Vec<Member>>> = vec![vec![Vec::new()]];
        for end in 1..=pieces.len() {
            let mut ways = Vec::new();
            for start in (end.saturating_sub(MOST_PIECES)..end).filter(|&start| !readings[start].is_empty()) {
                for member in self.called(&pieces[start..end].join(",")) {
                    ways.extend(
                        readings[start]
                            .iter()
                            .map(|earlier| [&earlier[..], std::slice::from_ref(&member)].concat()),
                    );
                }
            }
            ways.truncate(2);
            readings.push(ways);
        }
        match &readings[pieces.len()][..] {
            [members] => Ok(members.clone()),
            [one, other] => {
                let (one, other) =
                    one.iter().zip(other).find(|(one, other)| one != other).unwrap_or((&one[0], &other[0]));
                let [one, other] = [one, other].map(|it| format!("{} (key {})", it.name, it.key.short()));
                Err(Cause::TwoReadings { one, other })
            }
            _ => {
                let unread = readings.iter().rposition(|ways| !ways.is_empty()).unwrap_or(0);
                Err(Cause::NoSuchContact(excerpt(pieces[unread].trim())))
            }
        }
    }
}

impl<S: Storage, E: Environment> Player<S, E> {
    /// The members in lists of names with commas between them. Each has the name that they chose, if that is known.
    pub(crate) async fn members_listed_in(&self, lists: &[String]) -> Result<Vec<Member>, LeagueError> {
        let oneself = match self.own_name().await? {
            Some(name) => Some(Member { name, key: self.own_key().await?.0 }),
            None => None,
        };
        let candidates = Candidates { contacts: self.contacts().await?, oneself };
        Ok(lists.iter().map(|list| candidates.listed_in(list)).collect::<Result<Vec<_>, _>>()?.concat())
    }

    /// The member with this key, whom the organiser calls `name`.
    pub(crate) async fn member_with(&self, key: PublicKey, name: &str) -> Result<Member, LeagueError> {
        Ok(public_member(key, name, &self.contacts().await?))
    }
}
