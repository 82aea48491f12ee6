/* Lets a program that includes <GL/gl.h> find tgl. */

#include <tgl.h>
