//! The text of riders: signatures, and a player's name, that go with a game without being entries of it.
//!
//! Signatures and names are in hex because no run of hex digits can look like a log's start, seal or end to pbm 1.0.0.

use std::fmt;
use std::str::FromStr;

use super::digest::{Hash, hash, number};
use super::{Log, Seat, SentName, Signature, flaw_in_sent_name};
use crate::notation::Entry;

/// What each rider starts with.
pub const RIDER_START: &str = "+rider/";
/// What each rider ends with.
pub const RIDER_END: &str = ",fin";
/// The most that a log's riders may be together.
pub const MAX_RIDER_BYTES: usize = 16 << 10;
/// How many conditional lines a log may carry.
pub const MOST_LINES: usize = 8;
/// How many answers one line may hold.
pub const MOST_ANSWERS: usize = 4;

/// One move of the opponent's, with the answer that is promised to it.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Exchange {
    pub theirs: Entry,
    pub answer: Entry,
    /// On the chain's head after the answer.
    pub signature: Signature,
}

/// A wish to replace one entry. It rides on the branch that holds the replacement.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Takeback {
    /// Counted from 1.
    pub entry: usize,
    /// What stood there. With the log it gives the old branch's head.
    pub old: Entry,
    pub request: Signature,
    /// It never travels without the request, or the opponent could revive any branch that they had ever seen.
    pub consent: Option<Signature>,
}

/// A seat's word that it plays the branch with this entry.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub struct Choice {
    pub seat: Seat,
    /// Counted from 1.
    pub entry: usize,
    /// Whether it also says that this entry stays, in spite of a request to take it back.
    pub stays: bool,
}

/// A rider, parsed and not yet verified.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Rider {
    Line(Vec<Exchange>),
    Resignation(Seat, Signature),
    Takeback(Takeback),
    Choice(Choice, Signature),
    Name(SentName),
    /// The take-back of this entry is turned down. It is not signed, and is all that pbm 1.2.0 sends or reads of a refusal.
    Refusal(usize),
    /// Of a kind that a later pbm has added.
    Unknown,
}

/// Why a rider was dropped. The log is good without it.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RiderError {
    /// Its end is missing.
    #[error(
        "The end of this message is cut off. Its moves are fine. Copy all of it, or ask for it to be sent again, in case \
         the sender added something, such as a resignation."
    )]
    CutOff,
    /// It does not have the form of its kind.
    #[error(
        "The end of this message is damaged. Its moves are fine. Ask for it to be sent again, in case the sender added \
         something, such as a resignation."
    )]
    Garbled,
    /// It is not what a player of this game signed for this place. The kind is given in words.
    #[error(
        "This message holds {0} with a wrong signature, so pbm has ignored that. Its moves are fine. Ask for it to be sent again."
    )]
    False(&'static str),
    /// There are too many, or they are too long.
    #[error(
        "This message adds too much to its moves. pbm reads 16 KiB of that, with up to 8 conditional moves of 4 answers each, \
         and has ignored the rest."
    )]
    TooLong,
}

/// The riders of a text that follows a log's end, in their order.
pub fn parse_riders(text: &str) -> Vec<Result<Rider, RiderError>> {
    let mut length = 0;
    let mut riders = Vec::new();
    for piece in text.split(RIDER_START).skip(1) {
        let body = piece.split_once(RIDER_END).map(|(body, _)| body);
        length += RIDER_START.len() + body.unwrap_or(piece).len() + RIDER_END.len();
        if length > MAX_RIDER_BYTES {
            riders.push(Err(RiderError::TooLong));
            break;
        }
        riders.push(body.map_or(Err(RiderError::CutOff), parse_body));
    }
    riders
}

fn parse_body(body: &str) -> Result<Rider, RiderError> {
    let (kind, fields) = body.split_once('/').ok_or(RiderError::Garbled)?;
    let fields: Vec<&str> = fields.split(',').collect();
    match (kind, &fields[..]) {
        ("if", fields) => parse_line(fields),
        ("resign", [signer, signed]) => Ok(Rider::Resignation(seat(signer)?, signature(signed)?)),
        ("play", [signer, entry, word @ .., signed]) if matches!(word, [] | ["stays"]) => {
            let choice = Choice { seat: seat(signer)?, entry: canonical(entry)?, stays: !word.is_empty() };
            Ok(Rider::Choice(choice, signature(signed)?))
        }
        ("ask", [entry, old, request]) => parse_takeback(entry, old, request, None),
        ("agree", [entry, old, request, consent]) => {
            parse_takeback(entry, old, request, Some(signature(consent)?))
        }
        ("resign" | "play" | "ask" | "agree", _) => Err(RiderError::Garbled),
        // A name is a courtesy, so one that cannot be used is no fault.
        ("name", [name, check]) => Ok(parse_name(name, check).map_or(Rider::Unknown, Rider::Name)),
        ("refuse", [entry]) => Ok(canonical(entry).map_or(Rider::Unknown, Rider::Refusal)),
        _ => Ok(Rider::Unknown),
    }
}

fn parse_name(name: &str, check: &str) -> Option<SentName> {
    let name = String::from_utf8(lower_case_hex(name)?).ok()?;
    flaw_in_sent_name(&name).is_none().then_some(SentName { name, check: lower_case_hex(check)? })
}

fn parse_line(fields: &[&str]) -> Result<Rider, RiderError> {
    let (exchanges, []) = fields.as_chunks() else { return Err(RiderError::Garbled) };
    if exchanges.len() > MOST_ANSWERS {
        return Err(RiderError::TooLong);
    }
    let exchange = |[theirs, answer, signed]: &[&str; 3]| {
        Ok(Exchange { theirs: canonical(theirs)?, answer: canonical(answer)?, signature: signature(signed)? })
    };
    exchanges.iter().map(exchange).collect::<Result<_, _>>().map(Rider::Line)
}

fn parse_takeback(
    entry: &str,
    old: &str,
    request: &str,
    consent: Option<Signature>,
) -> Result<Rider, RiderError> {
    Ok(Rider::Takeback(Takeback {
        entry: canonical(entry)?,
        old: canonical(old)?,
        request: signature(request)?,
        consent,
    }))
}

/// Each rider has one spelling.
fn canonical<T: FromStr + ToString>(text: &str) -> Result<T, RiderError> {
    text.parse().ok().filter(|value: &T| value.to_string() == text).ok_or(RiderError::Garbled)
}

fn seat(text: &str) -> Result<Seat, RiderError> {
    Seat::BOTH.get(canonical::<usize>(text)?).copied().ok_or(RiderError::Garbled)
}

fn signature(text: &str) -> Result<Signature, RiderError> {
    lower_case_hex(text).ok_or(RiderError::Garbled)
}

fn lower_case_hex<T: hex::FromHex + AsRef<[u8]>>(text: &str) -> Option<T> {
    T::from_hex(text).ok().filter(|bytes| hex::encode(bytes) == text)
}

impl fmt::Display for Rider {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let body = match self {
            Self::Line(exchanges) => {
                let spelled =
                    |it: &Exchange| format!("{},{},{}", it.theirs, it.answer, hex::encode(it.signature));
                format!("if/{}", exchanges.iter().map(spelled).collect::<Vec<_>>().join(","))
            }
            Self::Resignation(seat, signature) => {
                format!("resign/{},{}", *seat as u8, hex::encode(signature))
            }
            Self::Takeback(Takeback { entry, old, request, consent: None }) => {
                format!("ask/{entry},{old},{}", hex::encode(request))
            }
            Self::Takeback(Takeback { entry, old, request, consent: Some(consent) }) => {
                format!("agree/{entry},{old},{},{}", hex::encode(request), hex::encode(consent))
            }
            Self::Choice(Choice { seat, entry, stays }, signature) => {
                let word = if *stays { "stays," } else { "" };
                format!("play/{},{entry},{word}{}", *seat as u8, hex::encode(signature))
            }
            Self::Name(SentName { name, check }) => {
                format!("name/{},{}", hex::encode(name), hex::encode(check))
            }
            Self::Refusal(entry) => format!("refuse/{entry}"),
            Self::Unknown => return Ok(()),
        };
        write!(f, "{RIDER_START}{body}{RIDER_END}")
    }
}

/// What riders sign.
impl Log {
    /// The id alone would serve against everyone who ever answered an open invitation, so the guest is named too.
    pub(crate) fn resignation_hash(&self, seat: Seat) -> Option<Hash> {
        let guest = self.key_of(Seat::Guest)?;
        Some(hash("pbm1 resign", &[&self.id, &guest.0, &[seat as u8]]))
    }

    /// `None` unless the log has that entry, and both seats had been taken by then.
    pub(crate) fn choice_hash(&self, Choice { seat, entry, stays }: Choice) -> Option<Hash> {
        let head = self.head_at(entry).filter(|_| (0..entry.min(2)).any(|index| self.takes_seat(index)))?;
        Some(hash("pbm1 play", &[&[seat as u8], &[u8::from(stays)], head]))
    }

    pub(crate) fn request_hash(&self, entry: usize, old: &Entry) -> Hash {
        self.takeback_hash("pbm1 ask", entry, old)
    }

    pub(crate) fn consent_hash(&self, entry: usize, old: &Entry) -> Hash {
        self.takeback_hash("pbm1 agree", entry, old)
    }

    fn takeback_hash(&self, label: &str, entry: usize, old: &Entry) -> Hash {
        hash(label, &[&number(entry), &self.head_with(entry, old), &self.heads[entry]])
    }
}
