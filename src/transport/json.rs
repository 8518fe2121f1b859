//! The strings of a chat export in JSON, whatever its schema.

use std::fmt;

use serde::de::{DeserializeSeed, IgnoredAny, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;

use super::holds_part_of_a_log;
use crate::notation::excerpt;

/// Whether the text is one or more JSON objects or arrays.
pub fn is_json(text: &[u8]) -> bool {
    matches!(text.first(), Some(b'{' | b'['))
        && Deserializer::from_slice(text).into_iter::<IgnoredAny>().all(|value| value.is_ok())
}

/// Calls `visit` with the path and the text of each string that may hold a log.
pub fn each_string(text: &[u8], visit: &mut dyn FnMut(String, &str)) {
    let (mut reader, mut strings) = (Deserializer::from_slice(text), Strings { path: String::new(), visit });
    for next in 2.. {
        if (&mut strings).deserialize(&mut reader).is_err() {
            // Nesting that is too deep, or a broken escape, must not hide the logs that follow it.
            return (strings.visit)(String::new(), &String::from_utf8_lossy(text));
        }
        if reader.end().is_ok() {
            return;
        }
        strings.path = format!("record {next} ");
    }
}

/// Walks JSON without building it, which for a large export would take many times its size.
struct Strings<'a> {
    path: String,
    visit: &'a mut dyn FnMut(String, &str),
}

impl Strings<'_> {
    fn within<T>(&mut self, segment: fmt::Arguments, read: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        let _ = fmt::write(&mut self.path, segment);
        let value = read(self);
        self.path.truncate(length);
        value
    }
}

impl<'de> DeserializeSeed<'de> for &mut Strings<'_> {
    type Value = ();

    fn deserialize<D: serde::Deserializer<'de>>(self, reader: D) -> Result<(), D::Error> {
        reader.deserialize_any(self)
    }
}

macro_rules! skip {
    ($($method:ident($($kind:ty)?)),*) => {$(
        fn $method<E>(self $(, _: $kind)?) -> Result<(), E> {
            Ok(())
        }
    )*};
}

impl<'de> Visitor<'de> for &mut Strings<'_> {
    type Value = ();

    skip!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        if holds_part_of_a_log(text.as_bytes()) {
            (self.visit)(excerpt(self.path.trim_start_matches('.')), text);
        }
        Ok(())
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<(), A::Error> {
        let mut index = 0;
        while self.within(format_args!("[{index}]"), |walk| items.next_element_seed(walk))?.is_some() {
            index += 1;
        }
        Ok(())
    }

    fn visit_map<A: MapAccess<'de>>(self, mut fields: A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            self.within(format_args!(".{key}"), |walk| fields.next_value_seed(walk))?;
        }
        Ok(())
    }
}
