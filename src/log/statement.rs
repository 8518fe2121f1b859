//! The signed line that a league's texts share. What its fields mean is up to [`league`](crate::league).
//!
//! It has no slash and, after its kind, only hex digits. So no part of it can pass for a part of a log.

use std::fmt;
use std::str::FromStr;

use super::{Hash, PublicKey, SecretKey, Signature, hash};

pub const STATEMENT_START: &str = "pbmleague1,";
pub const STATEMENT_END: &str = ",fin";
/// The start without its version.
const STATEMENT_WORD: &str = "pbmleague";
const MAX_STATEMENT_BYTES: usize = 16_384;

/// Why a league, a ruling or a sign-up cannot be read.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
pub enum StatementError {
    #[error(
        "A league, ruling or sign-up is cut off. Copy all of it, from pbmleague1 to ,fin, or ask for it again."
    )]
    CutOff,
    #[error("A league, ruling or sign-up was changed after signing: {0}. Ask for it again.")]
    Altered(&'static str),
    #[error("A league, ruling or sign-up is from a newer pbm. Update pbm to read it.")]
    Newer,
    #[error("A league, ruling or sign-up is longer than the limit of 16,384 characters. Ask for it again.")]
    TooLong,
}

impl StatementError {
    pub fn kind(self) -> &'static str {
        match self {
            Self::CutOff => "cut-off",
            Self::Altered(_) => "altered",
            Self::Newer => "newer",
            Self::TooLong => "too-long",
        }
    }
}

/// Fields of bytes that one key has signed. The signature has been checked.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Statement {
    pub kind: String,
    pub signer: PublicKey,
    pub fields: Vec<Vec<u8>>,
    /// What was signed. Two texts with one digest mean the same.
    pub digest: Hash,
    signature: Signature,
}

fn digest_of(kind: &str, signer: PublicKey, fields: &[Vec<u8>]) -> Hash {
    let parts: Vec<&[u8]> = std::iter::once(&signer.0[..]).chain(fields.iter().map(Vec::as_slice)).collect();
    hash(&format!("pbm1 league {kind}"), &parts)
}

impl Statement {
    pub fn sign(kind: &str, fields: Vec<Vec<u8>>, key: &SecretKey) -> Self {
        let digest = digest_of(kind, key.public(), &fields);
        Self { kind: kind.to_owned(), signer: key.public(), fields, digest, signature: key.sign(&digest) }
    }
}

/// Each field has one spelling, so capitals are refused.
fn bytes_of(field: &str) -> Option<Vec<u8>> {
    let has_form = !field.is_empty() && !field.bytes().any(|byte| byte.is_ascii_uppercase());
    hex::decode(field).ok().filter(|_| has_form)
}

impl FromStr for Statement {
    type Err = StatementError;

    fn from_str(text: &str) -> Result<Self, StatementError> {
        let Some(rest) = text.strip_prefix(STATEMENT_START) else {
            let version = text.strip_prefix(STATEMENT_WORD).map(str::as_bytes);
            let is_newer = matches!(version, Some([b'2'..=b'9', b',', ..]));
            return Err(if is_newer { StatementError::Newer } else { StatementError::CutOff });
        };
        if text.len() > MAX_STATEMENT_BYTES {
            return Err(StatementError::TooLong);
        }
        let mut parts = rest.strip_suffix(STATEMENT_END).ok_or(StatementError::CutOff)?.split(',');
        let garbled = StatementError::Altered("it is garbled");
        let is_word = |kind: &&str| !kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_lowercase());
        let kind = parts.next().filter(is_word).ok_or(garbled)?;
        let signature = parts.next().and_then(bytes_of).and_then(|it| it.try_into().ok()).ok_or(garbled)?;
        let signer = parts.next().and_then(bytes_of).and_then(|it| it.try_into().ok()).ok_or(garbled)?;
        let fields: Vec<Vec<u8>> = parts.map(bytes_of).collect::<Option<_>>().ok_or(garbled)?;
        let signer = PublicKey(signer);
        let digest = digest_of(kind, signer, &fields);
        if !signer.verifies(&digest, &signature) {
            return Err(StatementError::Altered("its signature does not match"));
        }
        Ok(Self { kind: kind.to_owned(), signer, fields, digest, signature })
    }
}

/// The signature comes first, so that even a shortened copy shows which text it is of.
impl fmt::Display for Statement {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{STATEMENT_START}{},{},{}", self.kind, hex::encode(self.signature), self.signer)?;
        self.fields.iter().try_for_each(|field| write!(f, ",{}", hex::encode(field)))?;
        f.write_str(STATEMENT_END)
    }
}
