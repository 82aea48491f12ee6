//! The calls that take a parameter's name: those that set it from one value or a vector, and those that ask.

use super::boundary::with_context;
use super::pointers::read_many;
use crate::gl::arguments::{Component, Parameter};
use crate::gl::types::GLenum;
use crate::gl::{Context, GlResult};

/// The calls that differ only in their type and form, such as `glFogf` and `glFogiv`.
pub struct Family {
    /// The names that take several values, and how many.
    pub vectors: &'static [(GLenum, usize)],
    /// Whether the scalar forms refuse those names outside a list. llvmpipe's texture calls do, and its others
    /// take the missing values as 0.
    pub is_strict: bool,
}

impl Family {
    #[inline]
    fn count(&self, name: GLenum) -> usize {
        self.vectors.iter().find(|vector| vector.0 == name).map_or(1, |vector| vector.1)
    }

    #[inline]
    pub fn submit_scalar<T: Component>(
        &self,
        call: &'static str,
        name: GLenum,
        value: T,
        set: impl Fn(&mut Context, &Parameter) -> GlResult + Send + Sync + 'static,
    ) {
        with_context(call, |context| {
            let is_refused = self.is_strict && self.count(name) > 1 && !context.lists.is_compiling();
            let parameter = Parameter::new(name, [value]);
            context.submit(call, move |context| {
                if is_refused { Err(parameter.unknown_name()) } else { set(context, &parameter) }
            })
        });
    }

    /// # Safety
    /// `values` is null, or has as many values as `name` takes.
    #[inline]
    pub unsafe fn submit_vector<T: Component>(
        &self,
        call: &'static str,
        name: GLenum,
        values: *const T,
        set: impl Fn(&mut Context, &Parameter) -> GlResult + Send + Sync + 'static,
    ) {
        with_context(call, |context| {
            // SAFETY: the caller's promise.
            let parameter = Parameter::new(name, unsafe { read_many(values, self.count(name)) }?);
            context.submit(call, move |context| set(context, &parameter))
        });
    }
}

/// Each row is a scalar and a vector entry point, their family, and the context's method that they call.
macro_rules! parameter_commands {
    ($($scalar:ident, $vector:ident($($target:ident,)? [$type:ty]) in $family:ident => $($method:ident).+;)*) => {$(
        pub fn $scalar($($target: GLenum,)? pname: GLenum, param: $type) {
            $family.submit_scalar(stringify!($scalar), pname, param, move |context, parameter| {
                context.$($method).+($($target,)? parameter)
            });
        }

        pub unsafe fn $vector($($target: GLenum,)? pname: GLenum, params: *const $type) {
            // SAFETY: the caller passes as many values as `pname` takes.
            unsafe {
                $family.submit_vector(stringify!($vector), pname, params, move |context, parameter| {
                    context.$($method).+($($target,)? parameter)
                });
            }
        }
    )*};
}

/// Each row is an entry point, the type in which it answers, and the context's method that gives the `Value`.
macro_rules! queries {
    ($($name:ident($($argument:ident: $argument_type:ty),*) -> $type:ty = $($method:ident).+;)*) => {$(
        pub unsafe fn $name($($argument: $argument_type,)* params: *mut $type) {
            $crate::ffi::boundary::immediate(stringify!($name), |context| {
                let value = context.$($method).+($($argument),*)?;
                // SAFETY: the caller has room for as many values as were asked for.
                unsafe { $crate::ffi::pointers::answer(params, &value) }
            });
        }
    )*};
}

pub(super) use {parameter_commands, queries};
