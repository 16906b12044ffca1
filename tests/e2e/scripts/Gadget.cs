using System;
using System.Collections.Generic;
using UnityEditor;
using UnityEngine;

public enum Rarity { Common, VeryRare = 5 }

[Flags]
public enum Element { None = 0, Fire = 1, Ice = 2 }

[Serializable]
public struct Slot
{
    public string name;
    public int count;
}

[Serializable]
public class Effect
{
    [SerializeReference] public Effect then;
}

[Serializable]
public class Burn : Effect
{
    public float heat;
}

/// <summary>A field of each kind that Unity serializes.</summary>
public class Gadget : MonoBehaviour
{
    [SerializeField] float speed = 1;
    public double precise;
    public byte small;
    public ulong large;
    public bool armed = true;
    public char letter = 'a';
    public string label;
    public int health;
    public Rarity rarity;
    public Element elements;
    public LayerMask mask;
    public Vector3 aim;
    public Quaternion turn;
    public Color tint;
    public AnimationCurve curve;
    public Gradient fade;
    public Slot stats;
    public List<Slot> items;
    public Rigidbody body;
    public GameObject other;
    public Texture2D icon;
    public Weapon weapon;
    [SerializeReference] public Effect effect;

    [field: SerializeField]
    public int Level { get; set; }

    public float Speed => speed;

    void OnValidate() => health = Mathf.Min(health, 100);
}

[RequireComponent(typeof(Rigidbody))]
public class Thruster : MonoBehaviour
{
    public int health;
}

public class Weapon : ScriptableObject
{
    public int damage;
    public GameObject model;
}

public static class GadgetMenu
{
    [MenuItem("Tools/Mark Selection %m")]
    static void Mark() => Selection.activeGameObject.name += "!";

    [MenuItem("Tools/Mark Selection %m", true)]
    static bool CanMark() => Selection.activeGameObject != null;
}
