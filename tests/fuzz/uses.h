/* Takes a project past its readers, as the commands do. */
#ifndef RS_FUZZ_USES_H
#define RS_FUZZ_USES_H

#include "session.h"

/* False when memory was short. */
bool check_project(session *s, rs_handle project);
/* Checks a file that the user has named. Unless it `is_json`, there must be a finding. */
void check_alone(session *s, bundled_file file, bool is_json);
/* Takes one file of `input` out and puts it back, with a check each time. The last must find what the first did. */
void check_again(session *s, rs_handle project, rs_str input);
/* Edits one field of a compat file, which is the one file of `holder`, and shows the form of a page. */
void edit_compat(session *s, rs_handle project, rs_handle holder, bundled_file compat);
/* Enough for the lanes, and some more. */
enum { MANY_ROWS = 66 };
/* Samples a clip or evaluates an expression, with a column for each input. Returns the results, or NULL. */
const float *run_subject(session *s, rs_handle subject, uint32_t rows);
void sample_clips(session *s, rs_handle project);
/* Plays what can be played, with the inputs and actions that it offers. `seed` chooses among them. */
void simulate_all(session *s, rs_handle project, uint32_t seed);
/* Runs the short scenarios among the files of `input`. */
void test_scenarios(session *s, rs_handle project, rs_str input);
/* Examines the files that the last reply lists under `key`. */
void examine_files(session *s, rs_handle exported, const char *key);
/* The same for a call that makes an export, whether or not it succeeded. */
void examine_export(session *s, rs_status exported);

#endif
