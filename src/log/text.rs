//! A log's five fields, and the bytes of its seal.

use std::fmt;
use std::str::FromStr;

use base64::Engine;
use base64::engine::general_purpose::STANDARD_NO_PAD as BASE64;

use super::{DiceKind, Header, Link, Log, LogError, Mode, PublicKey, Seat, Signer, chain, digest};
use crate::notation::{Entry, excerpt};
use crate::scene::Side;

pub const MAX_LOG_BYTES: usize = 1 << 20;
/// 4,000 turns, `join` and `reveal`.
const MAX_ENTRIES: usize = 4002;

const CREATOR_SECOND: u8 = 1 << 4;
const INVITED: u8 = 1 << 5;
const GUEST_SEATED: u8 = 1 << 6;

pub enum Body<'a> {
    Readable(Vec<&'a str>),
    Packed { count: usize, ranks: Vec<u8> },
}

/// A log of either spelling, taken apart. Each signer holds its newest link only.
pub struct Envelope<'a> {
    pub header: Header,
    pub body: Body<'a>,
    creator: Signer,
    guest: Option<Signer>,
}

fn is_name(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_lowercase() || byte.is_ascii_digit())
}

pub fn parse_game(field: &str) -> Option<(String, Vec<(String, String)>)> {
    let mut parts = field.split(',');
    let game = parts.next().filter(|name| is_name(name))?;
    let option = |part: &str| {
        let (name, value) = part.split_once(':').filter(|(name, value)| is_name(name) && is_name(value))?;
        Some((name.to_owned(), value.to_owned()))
    };
    Some((game.to_owned(), parts.map(option).collect::<Option<_>>()?))
}

fn parse_body<'a>(field: &'a str, after_seal: &[u8]) -> Result<Body<'a>, LogError> {
    if let Some(digits) = field.strip_prefix("packed:") {
        let count =
            digits.parse().ok().filter(|&count: &usize| count <= MAX_ENTRIES && count.to_string() == digits);
        return Ok(Body::Packed {
            count: count.ok_or(LogError::Altered("its count of turns is not valid"))?,
            ranks: after_seal.to_vec(),
        });
    }
    let entries: Vec<&str> =
        if field == "new" { Vec::new() } else { field.split(',').take(MAX_ENTRIES + 1).collect() };
    let is_entry = |entry: &&str| {
        !entry.is_empty()
            && entry.bytes().all(|byte| byte.is_ascii_alphanumeric() || byte == b'+' || byte == b'-')
    };
    if !after_seal.is_empty() {
        Err(LogError::Altered("its signatures are too long"))
    } else if entries.len() > MAX_ENTRIES {
        Err(LogError::Altered("it has more than the limit of 4,000 turns"))
    } else if !entries.iter().all(is_entry) {
        Err(LogError::Altered("its list of turns is garbled"))
    } else {
        Ok(Body::Readable(entries))
    }
}

struct SealReader<'a>(&'a [u8]);

impl SealReader<'_> {
    fn take<const N: usize>(&mut self) -> Result<[u8; N], LogError> {
        let (taken, rest) =
            self.0.split_first_chunk().ok_or(LogError::CutOff("part of its signatures is missing"))?;
        self.0 = rest;
        Ok(*taken)
    }

    fn take_if<const N: usize>(&mut self, present: bool) -> Result<Option<[u8; N]>, LogError> {
        present.then(|| self.take()).transpose()
    }

    fn signer(&mut self, key: PublicKey, salted: bool, sealed: bool) -> Result<Signer, LogError> {
        let salt = self.take_if(salted)?;
        let link: Option<Link> = self.take_if(sealed)?;
        Ok(Signer { key, salt, links: link.into_iter().collect(), signature: self.take()? })
    }
}

fn strip_version(text: &str) -> Result<&str, LogError> {
    let (version, rest) = text.split_once('/').ok_or(LogError::NotFound)?;
    match version.strip_prefix("pbm").map(str::as_bytes) {
        Some(b"1") => Ok(rest),
        Some(digits @ [b'1'..=b'9', ..]) if digits.iter().all(u8::is_ascii_digit) => {
            Err(LogError::Newer(format!("the format {}", excerpt(version))))
        }
        _ => Err(LogError::NotFound),
    }
}

impl<'a> Envelope<'a> {
    pub fn parse(text: &'a str) -> Result<Self, LogError> {
        let rest = strip_version(text)?;
        if text.len() > MAX_LOG_BYTES {
            return Err(LogError::TooLong);
        }
        let rest = rest.strip_suffix(",end").ok_or(LogError::CutOff("its end is missing"))?;
        let [game, seed, entries, seal] = rest.splitn(4, '/').collect::<Vec<_>>()[..] else {
            return Err(LogError::CutOff("part of its middle is missing"));
        };
        let (game, options) = parse_game(game).ok_or(LogError::Altered("the name of its game is garbled"))?;
        let seed = hex::FromHex::from_hex(seed).ok().filter(|bytes: &[u8; 8]| hex::encode(bytes) == seed);
        let seed = seed.ok_or(LogError::Altered("its seed is not 16 hex digits"))?;
        let bytes = BASE64
            .decode(seal)
            .map_err(|_| LogError::Altered("its signatures are garbled, or partly missing"))?;

        let mut seal = SealReader(&bytes);
        let [flags] = seal.take()?;
        let dice = [DiceKind::None, DiceKind::Open, DiceKind::Sealed]
            .get(usize::from(flags >> 2 & 3))
            .filter(|_| flags < 128);
        let dice = *dice.ok_or(LogError::Altered("its signatures are garbled"))?;
        let sealed = dice == DiceKind::Sealed;
        let creator_key = PublicKey(seal.take()?);
        let creator = seal.signer(creator_key, true, sealed)?;
        let guest_key = seal.take_if(flags & (INVITED | GUEST_SEATED) != 0)?.map(PublicKey);
        let guest = guest_key
            .filter(|_| flags & GUEST_SEATED != 0)
            .map(|key| seal.signer(key, sealed, sealed))
            .transpose()?;
        let header = Header {
            game,
            options,
            seed,
            mode: [Mode::TwoPlayer, Mode::Solo, Mode::Hotseat, Mode::Bot][usize::from(flags & 3)],
            dice,
            creator_side: if flags & CREATOR_SECOND == 0 { Side::First } else { Side::Second },
            creator: creator_key,
            salt: creator.salt.unwrap_or_default(),
            invited: guest_key.filter(|_| flags & INVITED != 0),
        };
        Ok(Self { header, body: parse_body(entries, seal.0)?, creator, guest })
    }

    /// How many entries the log has.
    pub fn count(&self) -> usize {
        match &self.body {
            Body::Readable(entries) => entries.len(),
            Body::Packed { count, .. } => *count,
        }
    }

    /// Whether this is an earlier state of `log`, as the signature on its last entry proves. It needs no replay.
    pub fn is_signed_along(&self, log: &Log) -> bool {
        let Some(head) = log.head_at(self.count()).filter(|_| self.header == log.header) else {
            return false;
        };
        let seat = self.count().checked_sub(1).map_or(Seat::Creator, |last| log.seat_of(last));
        let signer = if seat == Seat::Creator { Some(&self.creator) } else { self.guest.as_ref() };
        signer.is_some_and(|it| Some(it.key) == log.key_of(seat) && it.key.verifies(head, &it.signature))
    }

    /// The log with every link derived and no entry in it yet.
    pub fn empty_log(&self, opens_with_join: bool) -> Result<Log, LogError> {
        let id = self.header.id();
        let count = self.count();
        let mut log = Log {
            header: self.header.clone(),
            id,
            entries: Vec::with_capacity(count).into(),
            guest_opens: self.header.guest_opens(opens_with_join && count > 0),
            creator: self.creator.clone(),
            guest: self.guest.clone(),
            heads: Vec::with_capacity(count + 1),
        };
        let guest_entries = (0..count).filter(|&index| log.seat_of(index) == Seat::Guest).count();
        if (guest_entries > 0) != log.guest.is_some() {
            return Err(LogError::Altered("its players do not fit its turns"));
        }
        log.creator.links =
            chain::links_up_to(log.creator.links.pop(), &id, Seat::Creator, count - guest_entries);
        if let Some(guest) = &mut log.guest {
            guest.links = chain::links_up_to(guest.links.pop(), &id, Seat::Guest, guest_entries);
        }
        log.heads.push(chain::start(&id, log.creator.links.first()));
        Ok(log)
    }

    pub fn readable_log(&self, entries: &[&str]) -> Result<Log, LogError> {
        let first = entries.first().and_then(|text| Entry::of_keyword(text));
        let mut log = self.empty_log(first == Some(Entry::Join))?;
        entries.iter().for_each(|entry| log.extend_chain((*entry).to_owned()));
        Ok(log)
    }
}

impl Log {
    /// The text, with this in the entries' field and `ranks` after the seal's bytes.
    pub(crate) fn spelled(&self, entries: &str, ranks: &[u8]) -> String {
        let header = &self.header;
        let flag = |bit, set: bool| if set { bit } else { 0 };
        let mut seal = vec![
            header.mode as u8
                | (header.dice as u8) << 2
                | flag(CREATOR_SECOND, header.creator_side == Side::Second)
                | flag(INVITED, header.invited.is_some())
                | flag(GUEST_SEATED, self.guest.is_some()),
        ];
        for signer in std::iter::once(&self.creator).chain(&self.guest) {
            for part in [
                &signer.key.0,
                digest::or_empty(signer.salt.as_ref()),
                digest::or_empty(signer.links.last()),
                &signer.signature,
            ] {
                seal.extend(part);
            }
        }
        seal.extend(header.invited.filter(|_| self.guest.is_none()).iter().flat_map(|key| key.0));
        seal.extend(ranks);
        format!(
            "pbm1/{}/{}/{entries}/{},end",
            header.game_field(),
            hex::encode(header.seed),
            BASE64.encode(seal)
        )
    }
}

/// Reads the readable spelling. Unpacking takes the rules, so a packed log is an error here.
impl FromStr for Log {
    type Err = LogError;

    fn from_str(text: &str) -> Result<Self, LogError> {
        let envelope = Envelope::parse(text)?;
        match &envelope.body {
            Body::Readable(entries) => envelope.readable_log(entries),
            Body::Packed { .. } => Err(LogError::Altered("it is packed where a readable log belongs")),
        }
    }
}

impl fmt::Display for Log {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let entries = if self.entries.is_empty() { "new".to_owned() } else { self.entries.join(",") };
        f.write_str(&self.spelled(&entries, &[]))
    }
}
