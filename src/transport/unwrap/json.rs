//! The strings of a chat export in JSON, whatever its schema.

use std::fmt;
use std::hash::{DefaultHasher, Hash, Hasher};

use serde::de::{DeserializeSeed, MapAccess, SeqAccess, Visitor};
use serde_json::Deserializer;

use super::labels::{Fragment, without_labels_of};
use super::{UnwrapLayer, Unwrapper};
use crate::transport::Unreadable;
use crate::transport::passage::Origin;

/// Bounds on the strings that one object holds back.
const MOST_HELD: usize = 8;
const LONGEST_HELD: usize = 64 << 10;

impl Unwrapper<'_> {
    pub(super) fn json(&mut self, text: &[u8], layer: UnwrapLayer) {
        let text = text.strip_prefix("\u{feff}".as_bytes()).unwrap_or(text);
        let Err(error) = self.each_record(text, layer) else { return };
        // Only escapes can hide a log in text that turns out not to be JSON.
        if text.contains(&b'\\') {
            self.give_up(text, layer, Unreadable::InvalidJson { line: error.line(), column: error.column() });
        } else {
            self.text(text, layer);
        }
    }

    fn string(&mut self, text: &[u8], layer: UnwrapLayer) {
        if text.len() <= layer.room {
            self.open(text, layer.inner(text.len()));
        } else {
            self.give_up(text, layer, Unreadable::UnpacksTooLarge);
        }
    }

    /// Reads one value, or one on each line.
    fn each_record(&mut self, text: &[u8], layer: UnwrapLayer) -> Result<(), serde_json::Error> {
        let mut reader = Deserializer::from_slice(text);
        let mut strings = Strings {
            unwrapper: self,
            layer,
            path: layer.origin.path.to_owned(),
            field: layer.origin.field,
            key: 0,
            links: Vec::new(),
        };
        for next in 2.. {
            (&mut strings).deserialize(&mut reader)?;
            if reader.end().is_ok() {
                break;
            }
            strings.path = format!("{}record {next} ", layer.origin.path);
        }
        Ok(())
    }
}

/// Walks JSON without building it, which for a large export would take many times its size.
struct Strings<'a, 'b> {
    unwrapper: &'a mut Unwrapper<'b>,
    layer: UnwrapLayer<'a>,
    path: String,
    /// A digest of the keys on the path.
    field: u64,
    /// A digest of the last of them.
    key: u64,
    /// The fields of the current object that hold a link to a game. One may be the label of another.
    links: Vec<HeldString>,
}

/// A string that is read when its object ends.
struct HeldString {
    text: String,
    path: String,
    field: u64,
}

fn digest(value: impl Hash) -> u64 {
    let mut hasher = DefaultHasher::new();
    value.hash(&mut hasher);
    hasher.finish()
}

impl Strings<'_, '_> {
    fn within<T>(&mut self, segment: fmt::Arguments, read: impl FnOnce(&mut Self) -> T) -> T {
        let length = self.path.len();
        let _ = fmt::write(&mut self.path, segment);
        let value = read(self);
        self.path.truncate(length);
        value
    }

    fn under_key<T>(&mut self, name: &str, read: impl FnOnce(&mut Self) -> T) -> T {
        const LONGEST_KEY_SHOWN: usize = 64;
        let (outer_field, outer_key) = (self.field, self.key);
        self.key = digest(name);
        // A `text` within a `text` is a marked-up piece of it.
        if self.key != outer_key {
            self.field = digest((outer_field, self.key));
        }
        let value = self.within(format_args!(".{name:.LONGEST_KEY_SHOWN$}"), read);
        (self.field, self.key) = (outer_field, outer_key);
        value
    }

    fn each_field<'de, A: MapAccess<'de>>(&mut self, fields: &mut A) -> Result<(), A::Error> {
        while let Some(key) = fields.next_key::<String>()? {
            self.under_key(&key, |walk| {
                if key.contains("pbm1") {
                    walk.open(key.as_bytes());
                }
                fields.next_value_seed(walk)
            })?;
        }
        Ok(())
    }

    fn take(&mut self, text: &str) {
        let is_field = self.path.len() > self.layer.origin.path.len() && !self.path.ends_with([']', ' ']);
        let has_room = self.links.len() < MOST_HELD && text.len() <= LONGEST_HELD;
        if is_field && has_room && Fragment::all_in(text.as_bytes()).next().is_some() {
            self.links.push(HeldString { text: text.to_owned(), path: self.path.clone(), field: self.field });
        } else {
            self.open(text.as_bytes());
        }
    }

    fn open_together(&mut self, strings: &[HeldString]) {
        let fragments = strings.iter().flat_map(|it| Fragment::all_in(it.text.as_bytes()));
        let links: Vec<Fragment> = fragments.filter(Fragment::is_whole).take(MOST_HELD).collect();
        for HeldString { text, path, field } in strings {
            let origin = Origin { path, field: *field, ..self.layer.origin };
            self.unwrapper
                .string(&without_labels_of(&links, text.as_bytes()), UnwrapLayer { origin, ..self.layer });
        }
    }

    fn open(&mut self, text: &[u8]) {
        let origin = Origin { path: &self.path, field: self.field, ..self.layer.origin };
        self.unwrapper.string(text, UnwrapLayer { origin, ..self.layer });
    }
}

impl<'de> DeserializeSeed<'de> for &mut Strings<'_, '_> {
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

impl<'de> Visitor<'de> for &mut Strings<'_, '_> {
    type Value = ();

    skip!(visit_unit(), visit_bool(bool), visit_i64(i64), visit_u64(u64), visit_f64(f64));

    fn expecting(&self, f: &mut fmt::Formatter) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_str<E>(self, text: &str) -> Result<(), E> {
        self.take(text);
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
        let outer_links = std::mem::take(&mut self.links);
        let read = self.each_field(&mut fields);
        let links = std::mem::replace(&mut self.links, outer_links);
        self.open_together(&links);
        read
    }
}
