//! Where the arrays are, and which are enabled.

use std::ffi::c_void;
use std::sync::Arc;

use super::format::Format;
use super::kinds::{self, Kind, Property};
use crate::base::Version;
use crate::frame::Attributes;
use crate::gl::arguments::{SCALARS, parse_count, texture_unit};
use crate::gl::constants::*;
use crate::gl::types::{GLenum, GLint, GLsizei};
use crate::gl::vertices::buffers::Buffer;
use crate::gl::vertices::memory::Memory;
use crate::gl::vertices::{COLOR_INDEX, ClientPointer};
use crate::gl::{GlError, GlResult, Value};

/// Larger draws are split, and lose nothing by it.
const RECOMMENDED_ELEMENTS: u32 = 1 << 20;

/// The attributes up to the edge flag have arrays, and so has the colour index, which comes last.
const INDEX_ARRAY: usize = Attributes::EDGE_FLAG.index() + 1;

/// The caller's memory, or a place in a buffer object.
#[derive(Clone, Default)]
pub struct Source {
    pub pointer: ClientPointer,
    pub buffer: Option<Arc<Buffer>>,
}

impl Source {
    /// Lends the memory, with its version if it is a buffer object's.
    pub fn read<T>(&self, reader: impl FnOnce(Memory<'_>, Option<Version>) -> T) -> GlResult<T> {
        match &self.buffer {
            Some(buffer) => {
                buffer.read(|bytes, version| reader(self.pointer.memory_in(bytes), Some(version)))
            }
            None => match self.pointer.memory() {
                Some(memory) => Ok(reader(memory, None)),
                None => Err(GlError::invalid_operation("an enabled array or the list of indices is NULL")),
            },
        }
    }
}

#[derive(Clone)]
pub struct Array {
    pub source: Source,
    pub format: Format,
    /// 0 for packed elements.
    given_stride: usize,
    given_count: usize,
}

impl Array {
    fn initial(kind: &Kind) -> Self {
        let format =
            Format { scalar: kind.scalars[0], size: *kind.sizes.end() as u8, normalized: kind.normalized };
        Self { source: Source::default(), format, given_stride: 0, given_count: 0 }
    }

    pub fn stride(&self) -> usize {
        if self.given_stride == 0 { self.format.bytes() } else { self.given_stride }
    }
}

/// The arguments of a `gl*Pointer` call.
pub struct PointerArguments {
    pub size: GLint,
    pub scalar: GLenum,
    pub stride: GLsizei,
    /// 0 except in `EXT_vertex_array`'s calls.
    pub count: GLsizei,
    pub pointer: ClientPointer,
}

#[derive(Clone)]
pub struct Arrays {
    arrays: [Array; INDEX_ARRAY + 1],
    pub(super) enabled: Attributes,
    client_unit: usize,
    array_buffer: Option<Arc<Buffer>>,
    pub(super) element_buffer: Option<Arc<Buffer>>,
    /// The first element and the count of `EXT_compiled_vertex_array`. They are a hint, which is not needed.
    locked: [GLint; 2],
}

impl Default for Arrays {
    fn default() -> Self {
        let mut arrays = std::array::from_fn(|_| Array::initial(&kinds::TEXTURE_COORD));
        for kind in kinds::ALL {
            arrays[place(kind.attribute)] = Array::initial(kind);
        }
        let enabled = Attributes::empty();
        Self { arrays, enabled, client_unit: 0, array_buffer: None, element_buffer: None, locked: [0; 2] }
    }
}

fn place(attribute: Attributes) -> usize {
    if attribute == COLOR_INDEX { INDEX_ARRAY } else { attribute.index() }
}

impl Arrays {
    pub(super) fn array(&self, attribute: Attributes) -> &Array {
        &self.arrays[place(attribute)]
    }

    /// The array that calls about `kind` mean.
    fn selected(&self, kind: &Kind) -> Attributes {
        if kind.attribute == Attributes::TEXTURE0 {
            Attributes::texture(self.client_unit)
        } else {
            kind.attribute
        }
    }

    fn with_capability(&self, capability: GLenum) -> Option<Attributes> {
        kinds::ALL.iter().find(|kind| kind.capability == capability).map(|kind| self.selected(kind))
    }

    pub fn set_pointer(&mut self, kind: &Kind, arguments: PointerArguments) -> GlResult {
        let PointerArguments { size, scalar, stride, count, pointer } = arguments;
        let Some(scalar) = SCALARS.find(scalar).filter(|scalar| kind.scalars.contains(scalar)) else {
            return Err(GlError::invalid_enum("type", scalar));
        };
        if !kind.sizes.contains(&size) {
            return Err(GlError::invalid_value(format_args!("size cannot be {size}")));
        }
        self.arrays[place(self.selected(kind))] = Array {
            given_stride: parse_count("stride", stride)?,
            given_count: parse_count("count", count)?,
            format: Format { scalar, size: size as u8, normalized: kind.normalized },
            source: Source { pointer, buffer: self.array_buffer.clone() },
        };
        Ok(())
    }

    pub fn set_client_unit(&mut self, texture: GLenum) -> GlResult {
        self.client_unit = texture_unit(texture).ok_or_else(|| GlError::invalid_enum("texture", texture))?;
        Ok(())
    }

    pub fn is_enabled(&self, capability: GLenum) -> Option<bool> {
        Some(self.enabled.contains(self.with_capability(capability)?))
    }

    /// Returns whether `capability` names an array.
    pub fn set_enabled(&mut self, capability: GLenum, enabled: bool) -> bool {
        self.with_capability(capability).map(|attribute| self.enabled.set(attribute, enabled)).is_some()
    }

    pub fn lock(&mut self, first: GLint, count: GLsizei) -> GlResult {
        if first < 0 || count <= 0 {
            return Err(GlError::invalid_value(format_args!("cannot lock {count} elements from {first}")));
        }
        if self.locked[1] != 0 {
            return Err(GlError::invalid_operation("the arrays are already locked"));
        }
        self.locked = [first, count];
        Ok(())
    }

    pub fn unlock(&mut self) -> GlResult {
        match std::mem::take(&mut self.locked) {
            [_, 0] => Err(GlError::invalid_operation("the arrays are not locked")),
            _ => Ok(()),
        }
    }

    pub fn binding(&mut self, target: GLenum) -> GlResult<&mut Option<Arc<Buffer>>> {
        match target {
            GL_ARRAY_BUFFER => Ok(&mut self.array_buffer),
            GL_ELEMENT_ARRAY_BUFFER => Ok(&mut self.element_buffer),
            _ => Err(GlError::invalid_enum("target", target)),
        }
    }

    /// An array that was in `buffer` becomes null, so that its offset is never taken for an address.
    pub fn unbind(&mut self, buffer: &Arc<Buffer>) {
        let is_it = |bound: &mut Arc<Buffer>| Arc::ptr_eq(bound, buffer);
        self.array_buffer.take_if(is_it);
        self.element_buffer.take_if(is_it);
        for Array { source, .. } in &mut self.arrays {
            if source.buffer.take_if(is_it).is_some() {
                source.pointer = ClientPointer::default();
            }
        }
    }

    pub fn pointer(&self, name: GLenum) -> Option<*mut c_void> {
        let kind = kinds::ALL.iter().find(|kind| kind.pointer_name == name)?;
        Some(self.array(self.selected(kind)).source.pointer.get())
    }

    pub fn get(&self, name: GLenum) -> Option<Value> {
        Some(match name {
            GL_CLIENT_ACTIVE_TEXTURE => Value::one(GL_TEXTURE0 + self.client_unit as GLenum),
            GL_ARRAY_BUFFER_BINDING => buffer_name(&self.array_buffer),
            GL_ELEMENT_ARRAY_BUFFER_BINDING => buffer_name(&self.element_buffer),
            GL_MAX_ELEMENTS_VERTICES | GL_MAX_ELEMENTS_INDICES => Value::one(RECOMMENDED_ELEMENTS),
            GL_ARRAY_ELEMENT_LOCK_FIRST_EXT => Value::one(self.locked[0]),
            GL_ARRAY_ELEMENT_LOCK_COUNT_EXT => Value::one(self.locked[1]),
            _ => return kinds::ALL.iter().find_map(|kind| self.property(kind, name)),
        })
    }

    fn property(&self, kind: &Kind, name: GLenum) -> Option<Value> {
        let array = self.array(self.selected(kind));
        Some(match kind.names.iter().find(|(known, _)| *known == name)?.1 {
            Property::Size => Value::one(array.format.size),
            Property::Type => Value::one(SCALARS.name(array.format.scalar)),
            Property::Stride => Value::one(array.given_stride as f64),
            Property::Count => Value::one(array.given_count as f64),
            Property::Buffer => buffer_name(&array.source.buffer),
        })
    }
}

fn buffer_name(buffer: &Option<Arc<Buffer>>) -> Value {
    Value::one(buffer.as_ref().map_or(0, |buffer| buffer.name))
}
