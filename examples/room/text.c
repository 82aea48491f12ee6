#include "text.h"

#include <string.h>
#include <tgl.h>

enum { COLUMNS = 6, ROWS = 9, PER_STRIP = 17, ZOOM = 2 };
/* A cell of the font's image holds a letter with its outline. */
enum { CELL_WIDTH = COLUMNS + 2, CELL_HEIGHT = ROWS + 2, KEY = 0xF81F, INK = 0xFFFF, OUTLINE = 0 };

static const char LETTERS[] = "abcdefghijklmnopqrstuvwxyzILW?!.,'";
static const char *const STRIPS[][ROWS] = {
    {
        "      #               #         ##        #     #       #   #     #",
        "      #               #        #          #                 #     #",
        " ###  ####   ###   ####  ###  ###    #### ####  #       #   #  #  #     ####  ####   ###  ####   "
        "####",
        "    # #   # #     #   # #   #  #    #   # #   # #       #   # #   #     # # # #   # #   # #   # #   "
        "#",
        " #### #   # #     #   # #####  #    #   # #   # #       #   ##    #     # # # #   # #   # #   # #   "
        "#",
        "#   # #   # #     #   # #      #    #   # #   # #       #   # #   #     # # # #   # #   # #   # #   "
        "#",
        " #### ####   ###   ####  ###   #     #### #   # #       #   #  #   #    # # # #   #  ###  ####   "
        "####",
        "                                        #               #                                 #         "
        "#",
        "                                     ###              ##                                  #         "
        "#",
    },
    {
        "             #                                        ###   #     #   #  ###  #                 #",
        "             #                                         #    #     #   # #   # #                 #",
        "# ##   ###  ####  #   # #   # #   # #   # #   # #####  #    #     #   #     # #",
        "##    #      #    #   # #   # # # #  # #  #   #    #   #    #     # # #    #  #",
        "#      ##    #    #   #  # #  # # #   #   #   #   #    #    #     # # #   #   #",
        "#        #   #    #   #  # #  # # #  # #  #   #  #     #    #     ## ##",
        "#     ###     ##   ####   #    # #  #   #  #### ##### ###   ####  #   #   #   #     #      #",
        "                                              #                                            #",
        "                                           ###                                            #",
    },
};

static TGLBlitImage *font;

static bool is_ink(int letter, int x, int y) {
    if (x < 0 || x >= COLUMNS || y < 0 || y >= ROWS) return false;
    const char *row = STRIPS[letter / PER_STRIP][y];
    size_t column = (size_t)(letter % PER_STRIP * COLUMNS + x);
    return column < strlen(row) && row[column] == '#';
}

static uint16_t font_pixel(int letter, int x, int y) {
    if (is_ink(letter, x, y)) return INK;
    for (int i = 0; i < 9; i++)
        if (is_ink(letter, x + i % 3 - 1, y + i / 3 - 1)) return OUTLINE;
    return KEY;
}

void text_load(void) {
    enum { WIDTH = (sizeof LETTERS - 1) * CELL_WIDTH };
    uint16_t pixels[CELL_HEIGHT][WIDTH];
    for (int y = 0; y < CELL_HEIGHT; y++)
        for (int x = 0; x < WIDTH; x++) pixels[y][x] = font_pixel(x / CELL_WIDTH, x % CELL_WIDTH - 1, y - 1);
    font = tglGenBlitImage();
    tglUploadBlitImage(font, &(TGLSurface){pixels, WIDTH, CELL_HEIGHT, sizeof *pixels, TGL_FORMAT_RGB565},
                       KEY, true);
}

/* In pixels on the screen. What the font lacks is a space. */
static int advance(char character) {
    const char *found = strchr(LETTERS, character);
    int width = found ? 0 : 3;
    for (int i = 0; found && i < COLUMNS * ROWS; i++)
        if (is_ink((int)(found - LETTERS), i / ROWS, i % ROWS)) width = i / ROWS + 1;
    return (width + 1) * ZOOM;
}

void text_draw(const char *line, int x, int y, Vec colour) {
    for (const char *at = line; *at; at++) x -= advance(*at) / 2;
    for (const char *at = line; *at; x += advance(*at++)) {
        const char *found = strchr(LETTERS, *at);
        if (!found) continue;
        TGLBlitTransform transform = tglBlitTransform(x, y);
        transform.source = (TGLRect){(int)(found - LETTERS) * CELL_WIDTH, 0, CELL_WIDTH, CELL_HEIGHT};
        transform.destination.width = CELL_WIDTH * ZOOM;
        transform.destination.height = CELL_HEIGHT * ZOOM;
        transform.rTint = colour.x;
        transform.gTint = colour.y;
        transform.bTint = colour.z;
        tglBlitNoBlend(font, &transform);
    }
}
