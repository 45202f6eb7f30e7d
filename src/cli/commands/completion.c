/* quantity completion: a script for Bash, made from the tables of subcommands and options. */
#include "commands/subcommands.h"

#include <stdio.h>

/* Bash makes a word of the `=` in `--output=json`. Where nothing matches, it offers files. */
static const char head[] = "# Bash completion for quantity.\n"
                           "_quantity() {\n"
                           "    local word=$2 before=$3 words=\n"
                           "    [[ $before == = ]] && before=${COMP_WORDS[COMP_CWORD - 2]}\n"
                           "    case \"$COMP_CWORD ${COMP_WORDS[1]} $before\" in\n";
static const char tail[] = "    esac\n"
                           "    mapfile -t COMPREPLY < <(compgen -W \"$words\" -- \"$word\")\n"
                           "    [[ ${COMPREPLY[*]} != *: ]] || compopt -o nospace 2>/dev/null\n"
                           "    return 0\n"
                           "}\n"
                           "complete -o default -F _quantity quantity kubectl-quantity\n";

static void print_values(const subcommand *chosen, option which)
{
    const char *code;

    if (which == OPTION_OUTPUT)
        printf("text json %s", chosen->format ? chosen->format->name : "");
    for (size_t i = 0; which == OPTION_IGNORE && (code = qty_registered_code(i, NULL)); i++)
        printf("%s ", code);
    fputs(option_table[which].choices ? option_table[which].choices : "", stdout);
}

static void print_cases(const subcommand *chosen)
{
    for (option which = 0; which < OPTION_COUNT; which++) {
        const option_rules *rules = &option_table[which];

        if (!accepts(chosen, which) || !rules->value)
            continue;
        printf("    *' %s %s'", chosen->name, rules->name);
        if (rules->letter)
            printf(" | *' %s -%c'", chosen->name, rules->letter);
        fputs(") words='", stdout);
        print_values(chosen, which);
        puts("' ;;");
    }
    printf("    *' %s '*) [[ $word == -* ]] && words='", chosen->name);
    for (option which = 0; which < OPTION_COUNT; which++)
        if (accepts(chosen, which))
            printf("%s ", option_table[which].name);
    puts("' ;;");
}

void print_completion(const subcommand *all, size_t count)
{
    printf("%s    '1 '* | '2 help '*) words='", head);
    for (size_t i = 0; i < count; i++)
        printf("%s ", all[i].name);
    puts("--help --version' ;;");
    for (size_t i = 0; i < count; i++)
        print_cases(&all[i]);
    fputs(tail, stdout);
}
