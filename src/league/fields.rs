//! Reading the fields of a signed text. A fault is a clause that names what is wrong.

use crate::log::{PublicKey, Statement};
use crate::notation::excerpt;

const LONGEST_NAME: usize = 40;

pub struct Fields<'a>(std::slice::Iter<'a, Vec<u8>>);

impl<'a> Fields<'a> {
    pub fn of(statement: &'a Statement) -> Self {
        Self(statement.fields.iter())
    }

    pub fn is_at_end(&self) -> bool {
        self.0.len() == 0
    }

    pub fn end(&self) -> Result<(), String> {
        if self.is_at_end() { Ok(()) } else { Err("it has a field too many".to_owned()) }
    }

    fn next(&mut self) -> Result<&'a [u8], String> {
        self.0.next().map(Vec::as_slice).ok_or_else(|| "a field is missing".to_owned())
    }

    pub fn bytes<const N: usize>(&mut self) -> Result<[u8; N], String> {
        self.next()?.try_into().map_err(|_| "a field has the wrong length".to_owned())
    }

    pub fn byte(&mut self) -> Result<u8, String> {
        self.bytes().map(|[byte]| byte)
    }

    pub fn pairing_number(&mut self) -> Result<usize, String> {
        Ok(u16::from_be_bytes(self.bytes()?).into())
    }

    pub fn key(&mut self) -> Result<PublicKey, String> {
        hex::encode(self.bytes::<32>()?).parse().map_err(|_| "a key is not valid".to_owned())
    }

    pub fn text(&mut self) -> Result<&'a str, String> {
        std::str::from_utf8(self.next()?).map_err(|_| "a text is not UTF-8".to_owned())
    }

    pub fn name(&mut self) -> Result<String, String> {
        let name = self.text()?;
        check_name(name).map(|()| name.to_owned())
    }
}

pub fn pairing_field(number: usize) -> Vec<u8> {
    (number as u16).to_be_bytes().to_vec()
}

/// The format fixes these rules for good, so they do not follow those for contacts.
pub fn check_name(name: &str) -> Result<(), String> {
    let steers = |c: char| {
        matches!(c, '\0'..='\u{1f}' | '\u{7f}'..='\u{9f}' | '\u{61c}' | '\u{200e}' | '\u{200f}')
            || matches!(c, '\u{2028}'..='\u{202e}' | '\u{2066}'..='\u{2069}')
    };
    let fault = match name.chars().count() {
        0 => "is empty",
        length if length > LONGEST_NAME => "is longer than 40 characters",
        _ if name.contains(steers) => "holds a control character",
        _ if name.trim_matches(' ') != name => "starts or ends with a space",
        _ => return Ok(()),
    };
    Err(format!("the name \"{}\" {fault}", excerpt(name)))
}
